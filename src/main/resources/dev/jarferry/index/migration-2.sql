-- The names of a version's files other than its main jar, which is among the version's own terms.
CREATE TABLE IF NOT EXISTS aliases (
  terms VARCHAR NOT NULL,
  coordinate VARCHAR NOT NULL REFERENCES versions ON DELETE CASCADE,
  PRIMARY KEY (terms, coordinate)
);

-- The versions that were indexed before there were aliases are read once more.
ALTER TABLE versions ADD COLUMN IF NOT EXISTS stale BOOLEAN DEFAULT TRUE NOT NULL;
ALTER TABLE versions ALTER COLUMN stale SET DEFAULT FALSE;

-- File names, with slashes between them: those that the set holds, and those in its flat list.
ALTER TABLE holdings ADD COLUMN IF NOT EXISTS files VARCHAR DEFAULT '' NOT NULL;
ALTER TABLE holdings ADD COLUMN IF NOT EXISTS class_path VARCHAR DEFAULT '' NOT NULL;

-- What each set's folder of locks looked like when it was indexed.
CREATE TABLE IF NOT EXISTS followed (
  set_name VARCHAR PRIMARY KEY,
  stamp VARCHAR NOT NULL
);
