"""The tables of the history file. Released steps never change: a new version adds one."""

APPLICATION_ID = 0x42415945  # "BAYE"
_EVENT = "id TEXT PRIMARY KEY, at REAL, day INTEGER, bank TEXT, question TEXT"

# Step n takes a file from version n to version n + 1; an empty file is version 0.
# The tallies are worked out afresh after the last step.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        f"""CREATE TABLE answers ({_EVENT}, part INTEGER, drawn TEXT, typed TEXT, verdict TEXT,
            mistake TEXT, avoided TEXT)""",
        f"CREATE TABLE reviews ({_EVENT}, drawn TEXT, rating INTEGER)",
        f"CREATE TABLE forecasts ({_EVENT}, said REAL, bayes REAL, happened INTEGER)",
        """CREATE TABLE cards (bank TEXT, question TEXT, due INTEGER, last_day INTEGER,
            rating INTEGER, stability REAL, difficulty REAL, good_days INTEGER,
            last_good_day INTEGER, drawn TEXT, PRIMARY KEY (bank, question)) WITHOUT ROWID""",
        """CREATE TABLE slips (bank TEXT, mistake TEXT, times INTEGER, last_day INTEGER,
            question TEXT, avoided INTEGER, PRIMARY KEY (bank, mistake)) WITHOUT ROWID""",
        """CREATE TABLE spots (bank TEXT, question TEXT, part INTEGER, owed INTEGER,
            PRIMARY KEY (bank, question, part)) WITHOUT ROWID""",
        """CREATE TABLE days (bank TEXT, day INTEGER, answers INTEGER, correct INTEGER,
            forecasts INTEGER, penalty REAL, bayes_penalty REAL,
            PRIMARY KEY (bank, day)) WITHOUT ROWID""",
        """CREATE TABLE bookmarks (bank TEXT, question TEXT, at REAL, day INTEGER, state TEXT,
            PRIMARY KEY (bank, question)) WITHOUT ROWID""",
        "CREATE TABLE flags (name TEXT PRIMARY KEY) WITHOUT ROWID",
    ),
    (
        "ALTER TABLE cards ADD COLUMN last_at REAL",
        f"""CREATE TABLE outcomes ({_EVENT}, part INTEGER, drawn TEXT, mode TEXT, ending TEXT,
            wrong INTEGER, mistakes TEXT, hints INTEGER, failed_step INTEGER, failed_rule TEXT,
            skills TEXT)""",
        """CREATE TABLE goes (bank TEXT, question TEXT, part INTEGER, day INTEGER, at REAL,
            unaided INTEGER, missed INTEGER, ever INTEGER,
            PRIMARY KEY (bank, question, part)) WITHOUT ROWID""",
    ),
]
