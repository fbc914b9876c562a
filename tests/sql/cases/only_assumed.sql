select setval('pot_id_seq', 9), setval('lid_id_seq', 9);
create table pot (id serial);
create table lid (id serial);
