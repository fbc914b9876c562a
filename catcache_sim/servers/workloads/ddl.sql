-- A migration, which leaves nothing behind.
BEGIN;
CREATE TABLE mig(id bigint primary key, title varchar(100) not null, n int default 0);
ALTER TABLE mig ADD COLUMN created_at timestamptz;
CREATE INDEX ON mig(title);
ALTER TABLE mig RENAME COLUMN n TO counter;
DROP TABLE mig;
COMMIT;
