SELECT 'items'::regclass, 'public.items'::regclass, 'SHOP.Orders'::regclass, '"Odd name"'::regclass, 'items_pkey'::regclass, 'pg_class'::regclass
SELECT 0::regclass, '-'::regclass::oid, 99::regclass, '99'::regclass, NULL::regclass, 'items'::regclass || '!', format('%s', 'shop.orders'::regclass)
SELECT 'nothing'::regclass
SELECT 'nothing'::regtype
SELECT 'nothing'::regrole
SELECT 'nothing'::regnamespace
SELECT 'a b'::regclass
SELECT 'x'::oid
SELECT coalesce(NULL::regclass, 'items'), CASE WHEN false THEN 'items'::regclass ELSE 'kinds' END, to_json('items'::regclass), json_build_array(7::oid, 7)
SELECT to_regclass('nothing'), to_regclass('shop.orders'), to_regtype('int8'), to_regtype('nothing'), to_regrole('ann'), to_regnamespace('shop'), to_regclass(NULL)
SELECT 'int'::regtype, 'varchar(3)[]'::regtype, 'timestamptz'::regtype::oid, 1042::regtype, 'pg_catalog'::regnamespace::oid, 'ann'::regrole
SELECT pg_typeof(oid), pg_typeof(relname), pg_typeof(relkind), pg_typeof(oid::regclass) FROM pg_class WHERE relname = 'items'
SELECT 'abc'::"char", length(repeat('x', 100)::name), 'a'::name = 'a'::text COLLATE "default", 7::bigint::oid, '{1,2}'::oid[]
SELECT oid::regclass, relkind, relnamespace::regnamespace, relowner::regrole, pg_table_is_visible(oid), relhasindex, relchecks FROM pg_class WHERE oid > 16383 AND relkind <> 'S' AND relnamespace::regnamespace::text <> 'pg_toast' ORDER BY relname
SELECT attrelid::regclass, count(*) FROM pg_attribute WHERE attnum > 0 AND NOT attisdropped AND attrelid IN ('items'::regclass, 'kinds'::regclass) GROUP BY attrelid::regclass ORDER BY 2
SELECT (quote_ident(schemaname) || '.' || quote_ident(tablename))::regclass, tableowner, hasindexes FROM pg_tables WHERE schemaname IN ('public', 'shop') ORDER BY tablename
SELECT attname, attnum, atttypid, attlen, atttypmod, attndims, attstorage, attcollation, attnotnull, format_type(atttypid, atttypmod), format_type(atttypid, NULL), format_type(atttypid, -1) FROM pg_attribute WHERE attrelid = 'kinds'::regclass AND attnum > 0 ORDER BY attnum
SELECT format_type(0, NULL), format_type(99, 1), format_type(NULL, 1), format_type(1700, 655366), format_type(1185, 2)
SELECT typname, oid, typlen, typtype, typcategory, typstorage, typcollation, typinput = 'array_in'::regproc, format_type(oid, NULL) FROM pg_type WHERE oid IN (16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 30, 114, 199, 700, 701, 705, 1000, 1003, 1009, 1014, 1028, 1042, 1043, 1082, 1083, 1114, 1184, 1186, 1231, 1700, 2205, 2206, 2950, 4089, 4096) ORDER BY oid
SELECT t.typname, a.typname, a.typelem FROM pg_type t JOIN pg_type a ON a.oid = t.typarray WHERE t.oid IN (16, 17, 18, 19, 20, 21, 23, 24, 25, 26, 114, 700, 701, 1042, 1043, 1082, 1083, 1114, 1184, 1186, 1700, 2205, 2206, 2950, 4089, 4096) ORDER BY t.oid
SELECT indkey, indkey::text, indkey[0], indkey[1], indkey[2], array_lower(indkey, 1), array_upper(indkey, 1), array_length(indkey, 1), 1 = ANY (indkey), indoption FROM pg_index WHERE indrelid = 'shop.orders'::regclass ORDER BY indisprimary
SELECT 'one_a_day'::regclass
SELECT indkey[0:1], k, k[0], array_lower(k, 1), (k || 9::int2)[0] FROM (SELECT indkey, indkey::int2[] AS k FROM pg_index WHERE indexrelid = 'shop.one_a_day'::regclass) s
SELECT (indkey::int2[])[0], array_upper(indkey::int2[], 1) FROM pg_index WHERE indexrelid = 'shop.one_a_day'::regclass
SELECT a.attname, k.n FROM pg_index i, unnest(i.indkey) WITH ORDINALITY k (attnum, n), pg_attribute a WHERE a.attrelid = i.indrelid AND a.attnum = k.attnum AND i.indexrelid = 'shop.orders_pkey'::regclass ORDER BY 2
SELECT k, (k).x, (k).n FROM (SELECT information_schema._pg_expandarray(ARRAY[7, 5]) k) s ORDER BY 3
SELECT pg_get_indexdef(indexrelid), pg_get_indexdef(indexrelid, 0, true), pg_get_indexdef(indexrelid, 1, false) FROM pg_index WHERE indrelid IN ('items'::regclass, 'shop.orders'::regclass, '"Odd name"'::regclass) ORDER BY 1
SELECT conname, contype, conrelid::regclass, conindid::regclass, conkey, pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) FROM pg_constraint WHERE connamespace IN ('public'::regnamespace, 'shop'::regnamespace) ORDER BY 1
SELECT * FROM pg_indexes WHERE schemaname IN ('public', 'shop') ORDER BY indexname
SELECT schemaname, viewname, viewowner FROM pg_views WHERE schemaname = 'public'
SELECT adnum, pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = 'items'::regclass ORDER BY 1
SELECT relname, relacl FROM pg_class WHERE relname IN ('items', 'orders', 'kinds') ORDER BY 1
SELECT usename, usesuper FROM pg_user WHERE usename <> 'postgres' ORDER BY 1
SELECT pg_get_userbyid(99), pg_get_userbyid(NULL), pg_encoding_to_char(6), pg_table_is_visible(99), pg_get_indexdef(99), obj_description('items'::regclass, 'pg_class'), col_description('items'::regclass, 1)
SELECT current_schemas(true), current_schemas(false), current_setting('timezone'), current_setting('no.such', true)
SELECT current_setting('nothing')
SELECT has_table_privilege('items', 'select'), has_table_privilege('ann', 'items', 'update'), has_table_privilege('ann', 'items', 'UPDATE, INSERT'), has_table_privilege('ann', 'shop.orders', 'select'), has_table_privilege(99, 'select')
SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND has_table_privilege('ann', oid, 'select')
SELECT nspname, has_schema_privilege('ann', nspname, 'usage'), has_schema_privilege('ann', oid, 'create') FROM pg_namespace WHERE nspname IN ('shop', 'vault', 'pg_catalog') ORDER BY 1
SELECT has_database_privilege('main', 'connect'), has_database_privilege('ann', 'main', 'create'), pg_has_role('ann', 'readers', 'member'), pg_has_role('readers', 'ann', 'member')
SELECT has_table_privilege('items', 'eat')
SELECT has_table_privilege('nothing', 'select')
SELECT n, pg_size_pretty(n) FROM unnest('{0,10239,10240,10752,-10240,-10752,10485247,10485248,10736893951,10736893952,9223372036854775807}'::bigint[]) n ORDER BY 1
SELECT quote_ident(name) FROM unnest(ARRAY['a', 'A', 'order', 'name', 'int', 'left', '1a', '_1', 'a"b', 'é', 'a$', '', E'a\n', NULL]) name ORDER BY name
SELECT quote_ident('user'), quote_ident('users'), quote_ident('a"b')
SELECT word, catcode FROM pg_get_keywords() WHERE word IN ('abort', 'between', 'left', 'select', 'items') ORDER BY 1
SELECT catalog_name, schema_name, schema_owner FROM information_schema.schemata WHERE schema_name IN ('shop', 'vault') ORDER BY 2
SELECT table_catalog, table_schema, table_name, table_type FROM information_schema.tables WHERE table_schema NOT IN ('pg_catalog', 'information_schema') ORDER BY 2, 3
SELECT table_name, check_option FROM information_schema.views WHERE table_schema = 'public'
SELECT table_name, column_name, ordinal_position, column_default, is_nullable, data_type, character_maximum_length, character_octet_length, numeric_precision, numeric_precision_radix, numeric_scale, datetime_precision, udt_schema, udt_name, is_identity, identity_generation, identity_start, identity_increment, is_generated FROM information_schema.columns WHERE table_schema IN ('public', 'shop') ORDER BY 1, 3
SELECT constraint_name, table_name, constraint_type, is_deferrable FROM information_schema.table_constraints WHERE table_schema IN ('public', 'shop') AND constraint_name NOT LIKE '%not_null' ORDER BY 1
SELECT * FROM information_schema.key_column_usage WHERE table_schema IN ('public', 'shop') ORDER BY constraint_name, ordinal_position
SELECT count(*) FROM items i JOIN pg_attribute a ON a.attnum = i.id AND a.attrelid = 'items'::regclass
SELECT id, id::regtype, format_type(id, NULL) FROM items ORDER BY 1
SELECT * FROM pg_catalog.nothing
SELECT * FROM columns
CREATE TABLE pg_catalog.mine (a integer)
SELECT tableoid::regclass, attname, attisdropped FROM pg_attribute WHERE attrelid = 'items'::regclass AND attnum > 0 ORDER BY attnum
SELECT n::regclass, to_regclass(upper(n)) FROM unnest(ARRAY['SHOP.Orders', '"shop"."orders"', ' items ', '"Odd name"', 'pg_class']) n
SELECT n::regclass FROM unnest(ARRAY['nothing']) n
SELECT n::regtype FROM unnest(ARRAY['INT', '"int4"[]', 'character varying(3)', 'numeric(3, 2)[]', 'timestamp(3) with time zone', '"char"', 'char', 'public.items']) n
SELECT 'lower(text)'::regprocedure, 'trigger'::regtype, 'now'::regproc, to_regproc('nothing'), 96::regoperator, typname[0] FROM pg_type WHERE oid = 1007
SELECT typname, typinput, typreceive, typsend, typalign, typbyval, typdelim, typtype FROM pg_type WHERE oid IN (16, 23, 603, 1007, 1034, 2277, 2278, 3802) ORDER BY oid
SELECT grantor::regrole, grantee::regrole, privilege_type, is_grantable FROM pg_class, aclexplode(relacl) WHERE relname = 'items' ORDER BY grantee::regrole::text, 3
SELECT acldefault('f', 'ann'::regrole), acldefault('r', 'ann'::regrole), acldefault('c', 'ann'::regrole), acldefault('d', NULL)
SELECT * FROM pg_options_to_table(ARRAY['a=b=c', 'd', 'e='])
SELECT rolname, p, has_table_privilege(rolname, 'items', p), has_column_privilege(rolname, 'items', 'code', p) FROM pg_roles, unnest(ARRAY['INSERT', 'update']) p WHERE rolname IN ('ann', 'readers') ORDER BY 1, 2
SELECT name, current_setting(name) FROM pg_settings WHERE name IN ('work_mem', 'TimeZone') ORDER BY lower(name)
SELECT DISTINCT pg_describe_object(refclassid, refobjid, refobjsubid), deptype FROM pg_depend JOIN pg_rewrite r ON r.oid = objid AND classid = 'pg_rewrite'::regclass WHERE ev_class = 'stocked'::regclass AND refobjid <> ev_class ORDER BY 1
SELECT indexrelid::regclass::text, opcname FROM pg_index JOIN pg_opclass o ON o.oid = indclass[0] WHERE indrelid = 'items'::regclass ORDER BY 1
SELECT * FROM information_schema.role_table_grants WHERE table_name = 'items' ORDER BY grantee, privilege_type
SELECT * FROM information_schema.constraint_column_usage WHERE table_schema = 'public' ORDER BY constraint_name, column_name
SELECT * FROM information_schema.columns WHERE table_name IN ('kinds', 'orders') ORDER BY table_name, ordinal_position
