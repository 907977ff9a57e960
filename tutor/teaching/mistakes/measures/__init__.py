"""The known mistakes of models of variables and of events, which are asked about conditions."""
