-- The test extension's functions. Those that return text return null if all agrees.
create function our_cut(text) returns text strict language c as :'probe';
create function our_hash(name) returns int strict language c as :'probe';
create function our_hash_extended(name, bigint) returns bigint strict language c as :'probe';
create function our_compare(name, name) returns int strict language c as :'probe';
create function our_parse(text) returns text strict language c as :'probe';
create function our_quote(text) returns text strict language c as :'probe';
create function our_keyword(text) returns "char" strict language c as :'probe';
create function our_generated(first text, columns text, label text, taken text, of_index bool) returns text strict language c as :'probe';
create function our_remainder(modulus int, variadic "any") returns int language c as :'probe';
create function simplehash_difference(seed int, size_hint int, keys int, hash_mask int) returns text strict language c as :'probe';
create function dynahash_difference(seed int, size_hint int, keys int) returns text strict language c as :'probe';
create function catcache_difference(name, oid, oid, smallint, oidvector, text) returns text strict language c as :'probe';
create function time_dynahash(of_model bool) returns float8 strict language c as :'probe';
create function time_catcache(of_model bool) returns float8 strict language c as :'probe';
