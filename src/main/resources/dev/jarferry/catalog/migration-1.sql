CREATE TABLE versions (
  coordinate VARCHAR PRIMARY KEY,
  terms VARCHAR NOT NULL,
  downloads BIGINT DEFAULT 0 NOT NULL
);

CREATE TABLE digests (
  digest VARCHAR NOT NULL,
  coordinate VARCHAR NOT NULL REFERENCES versions ON DELETE CASCADE,
  PRIMARY KEY (digest, coordinate)
);

CREATE TABLE holdings (
  coordinate VARCHAR NOT NULL,
  set_name VARCHAR NOT NULL,
  PRIMARY KEY (coordinate, set_name)
);
CREATE INDEX holdings_by_set ON holdings (set_name);

CREATE TABLE jobs (
  id VARCHAR PRIMARY KEY,
  document VARBINARY NOT NULL
);

CREATE TABLE audit (
  id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  happened VARCHAR NOT NULL,
  who VARCHAR NOT NULL,
  action VARCHAR NOT NULL,
  subject VARCHAR NOT NULL
);
