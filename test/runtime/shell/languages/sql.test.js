import { expect, test } from "vitest";
import { readSql } from "../../../../runtime/shell/languages/sql.js";

test.each([
  "SELECT count(*), max(id) FROM users WHERE name IN ('drop table', 'it''s');",
  "select 1 -- drop table t",
  "/* delete */ show create table t",
  "with recent as (select * from t) select * from recent",
  "EXPLAIN DELETE FROM t",
  "explain (analyze, buffers) select 1",
  "begin; select data #>> '{a}' from t; rollback",
  "PRAGMA table_info(users)",
  "\\d+ public.users",
  "select * from t\\G",
  ".headers on\n.schema users",
])("%s only reads", (sql) => expect(readSql(sql)).toEqual({}));

test.each([
  "insert into t (a) values (1)",
  "update t set a = 1 where id = 2",
  "select * into copy from t",
  "alter table t drop constraint c",
  "create table t (a int references u (id) on delete cascade)",
])("%s sends", (sql) => expect(readSql(sql)).toEqual({ does: ["sends"] }));

test.each([
  "DROP TABLE t",
  "select 1;truncate t",
  "update t set a = 1",
  "alter table t drop column a",
  "with gone as (delete from t returning *) select * from gone",
  "explain analyze delete from t",
  "select 1 delete from t",
  "do $$ begin delete from t; end $$",
  "select '\\'; drop table t; --'",
  "select '\\''; drop table t; --'",
  "select $a$'$a$; drop table t; --'",
  "select 1 # '\n; drop table t; -- '",
  "select 1 as [']; drop table t; --']",
  "select 1 --1; drop table t",
  "/*!50000 drop table t */",
])("%s destroys", (sql) => expect(readSql(sql).does).toContain("destroys"));

test.each([
  "select pg_terminate_backend(1)",
  'select "setval"(1)',
  "select app.count(1)",
  "select load_extension('x')",
  "select 1 /* /* */ ' */ ; call f() --'",
  "select 1 exec xp_cmdshell 'ls'",
  "select 'x' \\gexec",
  "\\d `id`",
  "pragma user_version = 2",
  "attach 'a.db' as a",
  "select * from 'https://x.test/a.csv'",
  'from "data/a".csv',
  "select readfile('.e' || 'nv')",
])("%s is not understood", (sql) => expect(readSql(sql).unknown).toBe(true));

test.each([
  ["\\! rm -r src", { runs: ["rm -r src"] }],
  [".shell rm -r src", { runs: ["rm -r src"] }],
  ["copy t to program 'sh x'", { runs: ["sh x"] }],
  ["desc 'a.csv'", { prints: ["a.csv"] }],
  ["select * from ('a.db' cross join t)", { prints: ["a.db"] }],
  ["\\copy t to 'a.csv'", { writes: ["a.csv"] }],
  ["select 1 into outfile 'a'", { writes: ["a"] }],
  [".output a", { writes: ["a"] }],
  ["select readfile('.env')", { prints: [".env"] }],
  ["from 'keys.json'", { prints: ["keys.json"] }],
])("%s reaches outside the database", (sql, effects) => expect(readSql(sql)).toMatchObject(effects));
