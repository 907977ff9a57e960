"""The tutor as one web page. Its script only shows and stores; all else is here, in a worker."""
