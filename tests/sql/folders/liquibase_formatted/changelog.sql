--liquibase formatted sql
--changeset a:1 ignore:true
create table t ();
--changeset a:2
create table t ()
--rollback drop table t;
--changeset a:3 dbms:mysql
create table `t` (a int);
--changeset a:4 endDelimiter:%%
drop table t %%
create table t ()
--ignoreLines:1
create table t ();
