\ir t.inc
