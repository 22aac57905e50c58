// The words that the SQL reader knows.

const setOf = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** A statement that starts with one of these only reads, unless a later word says otherwise. */
export const QUERY_STARTS = setOf("( select with values table from show explain describe desc summarize use");

/** Statements that do nothing by themselves. */
export const TRANSACTION_STARTS = setOf("begin start commit rollback end");

/** Words that change a database, wherever they stand: a CTE can write, and Transact-SQL needs no semicolons. */
export const WRITING_WORDS = setOf(`insert update delete merge upsert create alter drop truncate grant revoke into`);

/** Statements that change a database, and whose first word is also a common name for a column. */
export const WRITING_STARTS = setOf("replace rename comment vacuum analyze reindex refresh cluster optimize");

/** Words that run or load something, or that start a statement of Transact-SQL that is not read here. */
export const OPAQUE_WORDS = setOf(`exec execute shutdown kill dbcc backup restore reconfigure waitfor deny bulk disable
  enable writetext updatetext setuser receive send go procedure pg_shadow pg_authid pg_user_mappings
  authentication_string`);

/** What `DROP` can remove with no loss of data. */
export const REBUILDABLE = setOf("constraint default not index foreign primary key check trigger policy identity");

/** Words that may stand before a parenthesis: syntax, types, and built-in functions that have no effect. */
export const PURE_CALLS = setOf(`select from where and or not in exists any all some as on using join lateral over
  filter within group by having union intersect except case when then else between like ilike is distinct values array
  row limit offset partition materialized explain analyze with top rollup cube sets interval cast convert try_cast
  numeric decimal varchar char float timestamp timestamptz count sum avg min max total stddev variance median mode
  percentile_cont percentile_disc bool_and bool_or array_agg string_agg group_concat row_number rank dense_rank ntile
  lag lead first_value last_value coalesce nullif ifnull isnull if iif greatest least abs round floor ceil ceiling trunc
  mod power sqrt ln log exp sign random rand length len char_length octet_length lower upper trim ltrim rtrim btrim
  substr substring left right replace concat concat_ws split_part position strpos instr lpad rpad repeat reverse format
  printf quote hex md5 encode decode initcap starts_with regexp_replace regexp_match regexp_matches to_char to_date
  to_number to_timestamp now date time datetime julianday strftime unixepoch extract age date_trunc date_part
  date_format date_add date_sub datediff dateadd getdate curdate timestampdiff from_unixtime unix_timestamp year month
  day hour unnest generate_series array_length array_to_string string_to_array cardinality json json_extract
  json_unquote json_each json_tree json_type json_valid json_object json_array json_array_length json_agg
  json_group_array json_build_object json_array_elements jsonb_agg jsonb_each jsonb_pretty jsonb_typeof
  jsonb_build_object jsonb_array_length jsonb_array_elements jsonb_array_elements_text jsonb_object_keys to_json
  to_jsonb row_to_json typeof pg_typeof version sqlite_version database user current_database current_schema
  current_setting to_regclass format_type obj_description col_description pg_size_pretty pg_database_size
  pg_relation_size pg_total_relation_size pg_table_size pg_indexes_size pg_get_indexdef pg_get_constraintdef
  pg_get_viewdef pg_get_functiondef pg_get_expr pg_is_in_recovery pg_backend_pid pg_blocking_pids pragma_table_info`);

/** Functions that return the contents of the file that their first argument names. */
export const FILE_CALLS = setOf(`readfile load_file pg_read_file pg_read_binary_file read_text read_blob read_csv
  read_csv_auto read_json read_json_auto read_ndjson read_parquet`);

/** Pragmas whose argument names what to inspect. */
export const INSPECTING_PRAGMAS = setOf(`table_info table_xinfo table_list index_list index_info index_xinfo
  foreign_key_list foreign_key_check integrity_check quick_check`);

/** Pragmas that only report when they have no argument. */
export const REPORTING_PRAGMAS = setOf(`database_list compile_options user_version schema_version journal_mode
  foreign_keys page_count page_size freelist_count encoding synchronous busy_timeout`);
