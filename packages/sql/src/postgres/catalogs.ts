// The catalogs of PostgreSQL 15. Written by `npx vitest run test/postgres/refusals.test.ts -u`.

/** Each table or view with its kind and OID, and then its columns. `!` is for NOT NULL. */
export const CATALOGS = `
information_schema._pg_foreign_data_wrappers,v oid:oid fdwowner:oid fdwoptions:_text foreign_data_wrapper_catalog:name
foreign_data_wrapper_name:name authorization_identifier:name foreign_data_wrapper_language:varchar

information_schema._pg_foreign_servers,v oid:oid srvoptions:_text foreign_server_catalog:name foreign_server_name:name
foreign_data_wrapper_catalog:name foreign_data_wrapper_name:name foreign_server_type:varchar
foreign_server_version:varchar authorization_identifier:name

information_schema._pg_foreign_table_columns,v nspname:name relname:name attname:name attfdwoptions:_text

information_schema._pg_foreign_tables,v foreign_table_catalog:name foreign_table_schema:name foreign_table_name:name
ftoptions:_text foreign_server_catalog:name foreign_server_name:name authorization_identifier:name

information_schema._pg_user_mappings,v oid:oid umoptions:_text umuser:oid authorization_identifier:name
foreign_server_catalog:name foreign_server_name:name srvowner:name

information_schema.administrable_role_authorizations,v grantee:name role_name:name is_grantable:varchar

information_schema.applicable_roles,v grantee:name role_name:name is_grantable:varchar

information_schema.attributes,v udt_catalog:name udt_schema:name udt_name:name attribute_name:name ordinal_position:int4
attribute_default:varchar is_nullable:varchar data_type:varchar character_maximum_length:int4
character_octet_length:int4 character_set_catalog:name character_set_schema:name character_set_name:name
collation_catalog:name collation_schema:name collation_name:name numeric_precision:int4 numeric_precision_radix:int4
numeric_scale:int4 datetime_precision:int4 interval_type:varchar interval_precision:int4 attribute_udt_catalog:name
attribute_udt_schema:name attribute_udt_name:name scope_catalog:name scope_schema:name scope_name:name
maximum_cardinality:int4 dtd_identifier:name is_derived_reference_attribute:varchar

information_schema.character_sets,v character_set_catalog:name character_set_schema:name character_set_name:name
character_repertoire:name form_of_use:name default_collate_catalog:name default_collate_schema:name
default_collate_name:name

information_schema.check_constraint_routine_usage,v constraint_catalog:name constraint_schema:name constraint_name:name
specific_catalog:name specific_schema:name specific_name:name

information_schema.check_constraints,v constraint_catalog:name constraint_schema:name constraint_name:name
check_clause:varchar

information_schema.collation_character_set_applicability,v collation_catalog:name collation_schema:name
collation_name:name character_set_catalog:name character_set_schema:name character_set_name:name

information_schema.collations,v collation_catalog:name collation_schema:name collation_name:name pad_attribute:varchar

information_schema.column_column_usage,v table_catalog:name table_schema:name table_name:name column_name:name
dependent_column:name

information_schema.column_domain_usage,v domain_catalog:name domain_schema:name domain_name:name table_catalog:name
table_schema:name table_name:name column_name:name

information_schema.column_options,v table_catalog:name table_schema:name table_name:name column_name:name
option_name:name option_value:varchar

information_schema.column_privileges,v grantor:name grantee:name table_catalog:name table_schema:name table_name:name
column_name:name privilege_type:varchar is_grantable:varchar

information_schema.column_udt_usage,v udt_catalog:name udt_schema:name udt_name:name table_catalog:name
table_schema:name table_name:name column_name:name

information_schema.columns,v table_catalog:name table_schema:name table_name:name column_name:name ordinal_position:int4
column_default:varchar is_nullable:varchar data_type:varchar character_maximum_length:int4 character_octet_length:int4
numeric_precision:int4 numeric_precision_radix:int4 numeric_scale:int4 datetime_precision:int4 interval_type:varchar
interval_precision:int4 character_set_catalog:name character_set_schema:name character_set_name:name
collation_catalog:name collation_schema:name collation_name:name domain_catalog:name domain_schema:name domain_name:name
udt_catalog:name udt_schema:name udt_name:name scope_catalog:name scope_schema:name scope_name:name
maximum_cardinality:int4 dtd_identifier:name is_self_referencing:varchar is_identity:varchar identity_generation:varchar
identity_start:varchar identity_increment:varchar identity_maximum:varchar identity_minimum:varchar
identity_cycle:varchar is_generated:varchar generation_expression:varchar is_updatable:varchar

information_schema.constraint_column_usage,v table_catalog:name table_schema:name table_name:name column_name:name
constraint_catalog:name constraint_schema:name constraint_name:name

information_schema.constraint_table_usage,v table_catalog:name table_schema:name table_name:name constraint_catalog:name
constraint_schema:name constraint_name:name

information_schema.data_type_privileges,v object_catalog:name object_schema:name object_name:name object_type:varchar
dtd_identifier:name

information_schema.domain_constraints,v constraint_catalog:name constraint_schema:name constraint_name:name
domain_catalog:name domain_schema:name domain_name:name is_deferrable:varchar initially_deferred:varchar

information_schema.domain_udt_usage,v udt_catalog:name udt_schema:name udt_name:name domain_catalog:name
domain_schema:name domain_name:name

information_schema.domains,v domain_catalog:name domain_schema:name domain_name:name data_type:varchar
character_maximum_length:int4 character_octet_length:int4 character_set_catalog:name character_set_schema:name
character_set_name:name collation_catalog:name collation_schema:name collation_name:name numeric_precision:int4
numeric_precision_radix:int4 numeric_scale:int4 datetime_precision:int4 interval_type:varchar interval_precision:int4
domain_default:varchar udt_catalog:name udt_schema:name udt_name:name scope_catalog:name scope_schema:name
scope_name:name maximum_cardinality:int4 dtd_identifier:name

information_schema.element_types,v object_catalog:name object_schema:name object_name:name object_type:varchar
collection_type_identifier:name data_type:varchar character_maximum_length:int4 character_octet_length:int4
character_set_catalog:name character_set_schema:name character_set_name:name collation_catalog:name
collation_schema:name collation_name:name numeric_precision:int4 numeric_precision_radix:int4 numeric_scale:int4
datetime_precision:int4 interval_type:varchar interval_precision:int4 domain_default:varchar udt_catalog:name
udt_schema:name udt_name:name scope_catalog:name scope_schema:name scope_name:name maximum_cardinality:int4
dtd_identifier:name

information_schema.enabled_roles,v role_name:name

information_schema.foreign_data_wrapper_options,v foreign_data_wrapper_catalog:name foreign_data_wrapper_name:name
option_name:name option_value:varchar

information_schema.foreign_data_wrappers,v foreign_data_wrapper_catalog:name foreign_data_wrapper_name:name
authorization_identifier:name library_name:varchar foreign_data_wrapper_language:varchar

information_schema.foreign_server_options,v foreign_server_catalog:name foreign_server_name:name option_name:name
option_value:varchar

information_schema.foreign_servers,v foreign_server_catalog:name foreign_server_name:name
foreign_data_wrapper_catalog:name foreign_data_wrapper_name:name foreign_server_type:varchar
foreign_server_version:varchar authorization_identifier:name

information_schema.foreign_table_options,v foreign_table_catalog:name foreign_table_schema:name foreign_table_name:name
option_name:name option_value:varchar

information_schema.foreign_tables,v foreign_table_catalog:name foreign_table_schema:name foreign_table_name:name
foreign_server_catalog:name foreign_server_name:name

information_schema.information_schema_catalog_name,v catalog_name:name

information_schema.key_column_usage,v constraint_catalog:name constraint_schema:name constraint_name:name
table_catalog:name table_schema:name table_name:name column_name:name ordinal_position:int4
position_in_unique_constraint:int4

information_schema.parameters,v specific_catalog:name specific_schema:name specific_name:name ordinal_position:int4
parameter_mode:varchar is_result:varchar as_locator:varchar parameter_name:name data_type:varchar
character_maximum_length:int4 character_octet_length:int4 character_set_catalog:name character_set_schema:name
character_set_name:name collation_catalog:name collation_schema:name collation_name:name numeric_precision:int4
numeric_precision_radix:int4 numeric_scale:int4 datetime_precision:int4 interval_type:varchar interval_precision:int4
udt_catalog:name udt_schema:name udt_name:name scope_catalog:name scope_schema:name scope_name:name
maximum_cardinality:int4 dtd_identifier:name parameter_default:varchar

information_schema.referential_constraints,v constraint_catalog:name constraint_schema:name constraint_name:name
unique_constraint_catalog:name unique_constraint_schema:name unique_constraint_name:name match_option:varchar
update_rule:varchar delete_rule:varchar

information_schema.role_column_grants,v grantor:name grantee:name table_catalog:name table_schema:name table_name:name
column_name:name privilege_type:varchar is_grantable:varchar

information_schema.role_routine_grants,v grantor:name grantee:name specific_catalog:name specific_schema:name
specific_name:name routine_catalog:name routine_schema:name routine_name:name privilege_type:varchar
is_grantable:varchar

information_schema.role_table_grants,v grantor:name grantee:name table_catalog:name table_schema:name table_name:name
privilege_type:varchar is_grantable:varchar with_hierarchy:varchar

information_schema.role_udt_grants,v grantor:name grantee:name udt_catalog:name udt_schema:name udt_name:name
privilege_type:varchar is_grantable:varchar

information_schema.role_usage_grants,v grantor:name grantee:name object_catalog:name object_schema:name object_name:name
object_type:varchar privilege_type:varchar is_grantable:varchar

information_schema.routine_column_usage,v specific_catalog:name specific_schema:name specific_name:name
routine_catalog:name routine_schema:name routine_name:name table_catalog:name table_schema:name table_name:name
column_name:name

information_schema.routine_privileges,v grantor:name grantee:name specific_catalog:name specific_schema:name
specific_name:name routine_catalog:name routine_schema:name routine_name:name privilege_type:varchar
is_grantable:varchar

information_schema.routine_routine_usage,v specific_catalog:name specific_schema:name specific_name:name
routine_catalog:name routine_schema:name routine_name:name

information_schema.routine_sequence_usage,v specific_catalog:name specific_schema:name specific_name:name
routine_catalog:name routine_schema:name routine_name:name sequence_catalog:name sequence_schema:name sequence_name:name

information_schema.routine_table_usage,v specific_catalog:name specific_schema:name specific_name:name
routine_catalog:name routine_schema:name routine_name:name table_catalog:name table_schema:name table_name:name

information_schema.routines,v specific_catalog:name specific_schema:name specific_name:name routine_catalog:name
routine_schema:name routine_name:name routine_type:varchar module_catalog:name module_schema:name module_name:name
udt_catalog:name udt_schema:name udt_name:name data_type:varchar character_maximum_length:int4
character_octet_length:int4 character_set_catalog:name character_set_schema:name character_set_name:name
collation_catalog:name collation_schema:name collation_name:name numeric_precision:int4 numeric_precision_radix:int4
numeric_scale:int4 datetime_precision:int4 interval_type:varchar interval_precision:int4 type_udt_catalog:name
type_udt_schema:name type_udt_name:name scope_catalog:name scope_schema:name scope_name:name maximum_cardinality:int4
dtd_identifier:name routine_body:varchar routine_definition:varchar external_name:varchar external_language:varchar
parameter_style:varchar is_deterministic:varchar sql_data_access:varchar is_null_call:varchar sql_path:varchar
schema_level_routine:varchar max_dynamic_result_sets:int4 is_user_defined_cast:varchar is_implicitly_invocable:varchar
security_type:varchar to_sql_specific_catalog:name to_sql_specific_schema:name to_sql_specific_name:name
as_locator:varchar created:timestamptz last_altered:timestamptz new_savepoint_level:varchar is_udt_dependent:varchar
result_cast_from_data_type:varchar result_cast_as_locator:varchar result_cast_char_max_length:int4
result_cast_char_octet_length:int4 result_cast_char_set_catalog:name result_cast_char_set_schema:name
result_cast_char_set_name:name result_cast_collation_catalog:name result_cast_collation_schema:name
result_cast_collation_name:name result_cast_numeric_precision:int4 result_cast_numeric_precision_radix:int4
result_cast_numeric_scale:int4 result_cast_datetime_precision:int4 result_cast_interval_type:varchar
result_cast_interval_precision:int4 result_cast_type_udt_catalog:name result_cast_type_udt_schema:name
result_cast_type_udt_name:name result_cast_scope_catalog:name result_cast_scope_schema:name result_cast_scope_name:name
result_cast_maximum_cardinality:int4 result_cast_dtd_identifier:name

information_schema.schemata,v catalog_name:name schema_name:name schema_owner:name default_character_set_catalog:name
default_character_set_schema:name default_character_set_name:name sql_path:varchar

information_schema.sequences,v sequence_catalog:name sequence_schema:name sequence_name:name data_type:varchar
numeric_precision:int4 numeric_precision_radix:int4 numeric_scale:int4 start_value:varchar minimum_value:varchar
maximum_value:varchar increment:varchar cycle_option:varchar

information_schema.sql_features,r feature_id:varchar feature_name:varchar sub_feature_id:varchar
sub_feature_name:varchar is_supported:varchar is_verified_by:varchar comments:varchar

information_schema.sql_implementation_info,r implementation_info_id:varchar implementation_info_name:varchar
integer_value:int4 character_value:varchar comments:varchar

information_schema.sql_parts,r feature_id:varchar feature_name:varchar is_supported:varchar is_verified_by:varchar
comments:varchar

information_schema.sql_sizing,r sizing_id:int4 sizing_name:varchar supported_value:int4 comments:varchar

information_schema.table_constraints,v constraint_catalog:name constraint_schema:name constraint_name:name
table_catalog:name table_schema:name table_name:name constraint_type:varchar is_deferrable:varchar
initially_deferred:varchar enforced:varchar nulls_distinct:varchar

information_schema.table_privileges,v grantor:name grantee:name table_catalog:name table_schema:name table_name:name
privilege_type:varchar is_grantable:varchar with_hierarchy:varchar

information_schema.tables,v table_catalog:name table_schema:name table_name:name table_type:varchar
self_referencing_column_name:name reference_generation:varchar user_defined_type_catalog:name
user_defined_type_schema:name user_defined_type_name:name is_insertable_into:varchar is_typed:varchar
commit_action:varchar

information_schema.transforms,v udt_catalog:name udt_schema:name udt_name:name specific_catalog:name
specific_schema:name specific_name:name group_name:name transform_type:varchar

information_schema.triggered_update_columns,v trigger_catalog:name trigger_schema:name trigger_name:name
event_object_catalog:name event_object_schema:name event_object_table:name event_object_column:name

information_schema.triggers,v trigger_catalog:name trigger_schema:name trigger_name:name event_manipulation:varchar
event_object_catalog:name event_object_schema:name event_object_table:name action_order:int4 action_condition:varchar
action_statement:varchar action_orientation:varchar action_timing:varchar action_reference_old_table:name
action_reference_new_table:name action_reference_old_row:name action_reference_new_row:name created:timestamptz

information_schema.udt_privileges,v grantor:name grantee:name udt_catalog:name udt_schema:name udt_name:name
privilege_type:varchar is_grantable:varchar

information_schema.usage_privileges,v grantor:name grantee:name object_catalog:name object_schema:name object_name:name
object_type:varchar privilege_type:varchar is_grantable:varchar

information_schema.user_defined_types,v user_defined_type_catalog:name user_defined_type_schema:name
user_defined_type_name:name user_defined_type_category:varchar is_instantiable:varchar is_final:varchar
ordering_form:varchar ordering_category:varchar ordering_routine_catalog:name ordering_routine_schema:name
ordering_routine_name:name reference_type:varchar data_type:varchar character_maximum_length:int4
character_octet_length:int4 character_set_catalog:name character_set_schema:name character_set_name:name
collation_catalog:name collation_schema:name collation_name:name numeric_precision:int4 numeric_precision_radix:int4
numeric_scale:int4 datetime_precision:int4 interval_type:varchar interval_precision:int4 source_dtd_identifier:name
ref_dtd_identifier:name

information_schema.user_mapping_options,v authorization_identifier:name foreign_server_catalog:name
foreign_server_name:name option_name:name option_value:varchar

information_schema.user_mappings,v authorization_identifier:name foreign_server_catalog:name foreign_server_name:name

information_schema.view_column_usage,v view_catalog:name view_schema:name view_name:name table_catalog:name
table_schema:name table_name:name column_name:name

information_schema.view_routine_usage,v table_catalog:name table_schema:name table_name:name specific_catalog:name
specific_schema:name specific_name:name

information_schema.view_table_usage,v view_catalog:name view_schema:name view_name:name table_catalog:name
table_schema:name table_name:name

information_schema.views,v table_catalog:name table_schema:name table_name:name view_definition:varchar
check_option:varchar is_updatable:varchar is_insertable_into:varchar is_trigger_updatable:varchar
is_trigger_deletable:varchar is_trigger_insertable_into:varchar

pg_catalog.pg_aggregate,r,2600 aggfnoid:regproc! aggkind:char! aggnumdirectargs:int2! aggtransfn:regproc!
aggfinalfn:regproc! aggcombinefn:regproc! aggserialfn:regproc! aggdeserialfn:regproc! aggmtransfn:regproc!
aggminvtransfn:regproc! aggmfinalfn:regproc! aggfinalextra:bool! aggmfinalextra:bool! aggfinalmodify:char!
aggmfinalmodify:char! aggsortop:oid! aggtranstype:oid! aggtransspace:int4! aggmtranstype:oid! aggmtransspace:int4!
agginitval:text aggminitval:text

pg_catalog.pg_am,r,2601 oid:oid! amname:name! amhandler:regproc! amtype:char!

pg_catalog.pg_amop,r,2602 oid:oid! amopfamily:oid! amoplefttype:oid! amoprighttype:oid! amopstrategy:int2!
amoppurpose:char! amopopr:oid! amopmethod:oid! amopsortfamily:oid!

pg_catalog.pg_amproc,r,2603 oid:oid! amprocfamily:oid! amproclefttype:oid! amprocrighttype:oid! amprocnum:int2!
amproc:regproc!

pg_catalog.pg_attrdef,r,2604 oid:oid! adrelid:oid! adnum:int2! adbin:pg_node_tree!

pg_catalog.pg_attribute,r,1249 attrelid:oid! attname:name! atttypid:oid! attstattarget:int4! attlen:int2! attnum:int2!
attndims:int4! attcacheoff:int4! atttypmod:int4! attbyval:bool! attalign:char! attstorage:char! attcompression:char!
attnotnull:bool! atthasdef:bool! atthasmissing:bool! attidentity:char! attgenerated:char! attisdropped:bool!
attislocal:bool! attinhcount:int4! attcollation:oid! attacl:_aclitem attoptions:_text attfdwoptions:_text
attmissingval:anyarray

pg_catalog.pg_auth_members,r,1261 roleid:oid! member:oid! grantor:oid! admin_option:bool!

pg_catalog.pg_authid,r,1260 oid:oid! rolname:name! rolsuper:bool! rolinherit:bool! rolcreaterole:bool! rolcreatedb:bool!
rolcanlogin:bool! rolreplication:bool! rolbypassrls:bool! rolconnlimit:int4! rolpassword:text rolvaliduntil:timestamptz

pg_catalog.pg_available_extension_versions,v,12085 name:name version:text installed:bool superuser:bool trusted:bool
relocatable:bool schema:name requires:_name comment:text

pg_catalog.pg_available_extensions,v,12081 name:name default_version:text installed_version:text comment:text

pg_catalog.pg_backend_memory_contexts,v,12138 name:text ident:text parent:text level:int4 total_bytes:int8
total_nblocks:int8 free_bytes:int8 free_chunks:int8 used_bytes:int8

pg_catalog.pg_cast,r,2605 oid:oid! castsource:oid! casttarget:oid! castfunc:oid! castcontext:char! castmethod:char!

pg_catalog.pg_class,r,1259 oid:oid! relname:name! relnamespace:oid! reltype:oid! reloftype:oid! relowner:oid! relam:oid!
relfilenode:oid! reltablespace:oid! relpages:int4! reltuples:float4! relallvisible:int4! reltoastrelid:oid!
relhasindex:bool! relisshared:bool! relpersistence:char! relkind:char! relnatts:int2! relchecks:int2! relhasrules:bool!
relhastriggers:bool! relhassubclass:bool! relrowsecurity:bool! relforcerowsecurity:bool! relispopulated:bool!
relreplident:char! relispartition:bool! relrewrite:oid! relfrozenxid:xid! relminmxid:xid! relacl:_aclitem
reloptions:_text relpartbound:pg_node_tree

pg_catalog.pg_collation,r,3456 oid:oid! collname:name! collnamespace:oid! collowner:oid! collprovider:char!
collisdeterministic:bool! collencoding:int4! collcollate:text collctype:text colliculocale:text collversion:text

pg_catalog.pg_config,v,12130 name:text setting:text

pg_catalog.pg_constraint,r,2606 oid:oid! conname:name! connamespace:oid! contype:char! condeferrable:bool!
condeferred:bool! convalidated:bool! conrelid:oid! contypid:oid! conindid:oid! conparentid:oid! confrelid:oid!
confupdtype:char! confdeltype:char! confmatchtype:char! conislocal:bool! coninhcount:int4! connoinherit:bool!
conkey:_int2 confkey:_int2 conpfeqop:_oid conppeqop:_oid conffeqop:_oid confdelsetcols:_int2 conexclop:_oid
conbin:pg_node_tree

pg_catalog.pg_conversion,r,2607 oid:oid! conname:name! connamespace:oid! conowner:oid! conforencoding:int4!
contoencoding:int4! conproc:regproc! condefault:bool!

pg_catalog.pg_cursors,v,12077 name:text statement:text is_holdable:bool is_binary:bool is_scrollable:bool
creation_time:timestamptz

pg_catalog.pg_database,r,1262 oid:oid! datname:name! datdba:oid! encoding:int4! datlocprovider:char! datistemplate:bool!
datallowconn:bool! datconnlimit:int4! datfrozenxid:xid! datminmxid:xid! dattablespace:oid! datcollate:text!
datctype:text! daticulocale:text datcollversion:text datacl:_aclitem

pg_catalog.pg_db_role_setting,r,2964 setdatabase:oid! setrole:oid! setconfig:_text

pg_catalog.pg_default_acl,r,826 oid:oid! defaclrole:oid! defaclnamespace:oid! defaclobjtype:char! defaclacl:_aclitem!

pg_catalog.pg_depend,r,2608 classid:oid! objid:oid! objsubid:int4! refclassid:oid! refobjid:oid! refobjsubid:int4!
deptype:char!

pg_catalog.pg_description,r,2609 objoid:oid! classoid:oid! objsubid:int4! description:text!

pg_catalog.pg_enum,r,3501 oid:oid! enumtypid:oid! enumsortorder:float4! enumlabel:name!

pg_catalog.pg_event_trigger,r,3466 oid:oid! evtname:name! evtevent:name! evtowner:oid! evtfoid:oid! evtenabled:char!
evttags:_text

pg_catalog.pg_extension,r,3079 oid:oid! extname:name! extowner:oid! extnamespace:oid! extrelocatable:bool!
extversion:text! extconfig:_oid extcondition:_text

pg_catalog.pg_file_settings,v,12110 sourcefile:text sourceline:int4 seqno:int4 name:text setting:text applied:bool
error:text

pg_catalog.pg_foreign_data_wrapper,r,2328 oid:oid! fdwname:name! fdwowner:oid! fdwhandler:oid! fdwvalidator:oid!
fdwacl:_aclitem fdwoptions:_text

pg_catalog.pg_foreign_server,r,1417 oid:oid! srvname:name! srvowner:oid! srvfdw:oid! srvtype:text srvversion:text
srvacl:_aclitem srvoptions:_text

pg_catalog.pg_foreign_table,r,3118 ftrelid:oid! ftserver:oid! ftoptions:_text

pg_catalog.pg_group,v,12010 groname:name grosysid:oid grolist:_oid

pg_catalog.pg_hba_file_rules,v,12114 line_number:int4 type:text database:_text user_name:_text address:text netmask:text
auth_method:text options:_text error:text

pg_catalog.pg_ident_file_mappings,v,12118 line_number:int4 map_name:text sys_name:text pg_username:text error:text

pg_catalog.pg_index,r,2610 indexrelid:oid! indrelid:oid! indnatts:int2! indnkeyatts:int2! indisunique:bool!
indnullsnotdistinct:bool! indisprimary:bool! indisexclusion:bool! indimmediate:bool! indisclustered:bool!
indisvalid:bool! indcheckxmin:bool! indisready:bool! indislive:bool! indisreplident:bool! indkey:int2vector!
indcollation:oidvector! indclass:oidvector! indoption:int2vector! indexprs:pg_node_tree indpred:pg_node_tree

pg_catalog.pg_indexes,v,12043 schemaname:name tablename:name indexname:name tablespace:name indexdef:text

pg_catalog.pg_inherits,r,2611 inhrelid:oid! inhparent:oid! inhseqno:int4! inhdetachpending:bool!

pg_catalog.pg_init_privs,r,3394 objoid:oid! classoid:oid! objsubid:int4! privtype:char! initprivs:_aclitem!

pg_catalog.pg_language,r,2612 oid:oid! lanname:name! lanowner:oid! lanispl:bool! lanpltrusted:bool! lanplcallfoid:oid!
laninline:oid! lanvalidator:oid! lanacl:_aclitem

pg_catalog.pg_largeobject,r,2613 loid:oid! pageno:int4! data:bytea!

pg_catalog.pg_largeobject_metadata,r,2995 oid:oid! lomowner:oid! lomacl:_aclitem

pg_catalog.pg_locks,v,12073 locktype:text database:oid relation:oid page:int4 tuple:int2 virtualxid:text
transactionid:xid classid:oid objid:oid objsubid:int2 virtualtransaction:text pid:int4 mode:text granted:bool
fastpath:bool waitstart:timestamptz

pg_catalog.pg_matviews,v,12038 schemaname:name matviewname:name matviewowner:name tablespace:name hasindexes:bool
ispopulated:bool definition:text

pg_catalog.pg_namespace,r,2615 oid:oid! nspname:name! nspowner:oid! nspacl:_aclitem

pg_catalog.pg_opclass,r,2616 oid:oid! opcmethod:oid! opcname:name! opcnamespace:oid! opcowner:oid! opcfamily:oid!
opcintype:oid! opcdefault:bool! opckeytype:oid!

pg_catalog.pg_operator,r,2617 oid:oid! oprname:name! oprnamespace:oid! oprowner:oid! oprkind:char! oprcanmerge:bool!
oprcanhash:bool! oprleft:oid! oprright:oid! oprresult:oid! oprcom:oid! oprnegate:oid! oprcode:regproc! oprrest:regproc!
oprjoin:regproc!

pg_catalog.pg_opfamily,r,2753 oid:oid! opfmethod:oid! opfname:name! opfnamespace:oid! opfowner:oid!

pg_catalog.pg_parameter_acl,r,6243 oid:oid! parname:text! paracl:_aclitem

pg_catalog.pg_partitioned_table,r,3350 partrelid:oid! partstrat:char! partnatts:int2! partdefid:oid!
partattrs:int2vector! partclass:oidvector! partcollation:oidvector! partexprs:pg_node_tree

pg_catalog.pg_policies,v,12018 schemaname:name tablename:name policyname:name permissive:text roles:_name cmd:text
qual:text with_check:text

pg_catalog.pg_policy,r,3256 oid:oid! polname:name! polrelid:oid! polcmd:char! polpermissive:bool! polroles:_oid!
polqual:pg_node_tree polwithcheck:pg_node_tree

pg_catalog.pg_prepared_statements,v,12095 name:text statement:text prepare_time:timestamptz parameter_types:_regtype
from_sql:bool generic_plans:int8 custom_plans:int8

pg_catalog.pg_prepared_xacts,v,12090 transaction:xid gid:text prepared:timestamptz owner:name database:name

pg_catalog.pg_proc,r,1255 oid:oid! proname:name! pronamespace:oid! proowner:oid! prolang:oid! procost:float4!
prorows:float4! provariadic:oid! prosupport:regproc! prokind:char! prosecdef:bool! proleakproof:bool! proisstrict:bool!
proretset:bool! provolatile:char! proparallel:char! pronargs:int2! pronargdefaults:int2! prorettype:oid!
proargtypes:oidvector! proallargtypes:_oid proargmodes:_char proargnames:_text proargdefaults:pg_node_tree
protrftypes:_oid prosrc:text! probin:text prosqlbody:pg_node_tree proconfig:_text proacl:_aclitem

pg_catalog.pg_publication,r,6104 oid:oid! pubname:name! pubowner:oid! puballtables:bool! pubinsert:bool! pubupdate:bool!
pubdelete:bool! pubtruncate:bool! pubviaroot:bool!

pg_catalog.pg_publication_namespace,r,6237 oid:oid! pnpubid:oid! pnnspid:oid!

pg_catalog.pg_publication_rel,r,6106 oid:oid! prpubid:oid! prrelid:oid! prqual:pg_node_tree prattrs:int2vector

pg_catalog.pg_publication_tables,v,12068 pubname:name schemaname:name tablename:name attnames:_name rowfilter:text

pg_catalog.pg_range,r,3541 rngtypid:oid! rngsubtype:oid! rngmultitypid:oid! rngcollation:oid! rngsubopc:oid!
rngcanonical:regproc! rngsubdiff:regproc!

pg_catalog.pg_replication_origin,r,6000 roident:oid! roname:text!

pg_catalog.pg_replication_origin_status,v,12332 local_id:oid external_id:text remote_lsn:pg_lsn local_lsn:pg_lsn

pg_catalog.pg_replication_slots,v,12257 slot_name:name plugin:name slot_type:text datoid:oid database:name
temporary:bool active:bool active_pid:int4 xmin:xid catalog_xmin:xid restart_lsn:pg_lsn confirmed_flush_lsn:pg_lsn
wal_status:text safe_wal_size:int8 two_phase:bool

pg_catalog.pg_rewrite,r,2618 oid:oid! rulename:name! ev_class:oid! ev_type:char! ev_enabled:char! is_instead:bool!
ev_qual:pg_node_tree! ev_action:pg_node_tree!

pg_catalog.pg_roles,v,12000 rolname:name rolsuper:bool rolinherit:bool rolcreaterole:bool rolcreatedb:bool
rolcanlogin:bool rolreplication:bool rolconnlimit:int4 rolpassword:text rolvaliduntil:timestamptz rolbypassrls:bool
rolconfig:_text oid:oid

pg_catalog.pg_rules,v,12023 schemaname:name tablename:name rulename:name definition:text

pg_catalog.pg_seclabel,r,3596 objoid:oid! classoid:oid! objsubid:int4! provider:text! label:text!

pg_catalog.pg_seclabels,v,12099 objoid:oid classoid:oid objsubid:int4 objtype:text objnamespace:oid objname:text
provider:text label:text

pg_catalog.pg_sequence,r,2224 seqrelid:oid! seqtypid:oid! seqstart:int8! seqincrement:int8! seqmax:int8! seqmin:int8!
seqcache:int8! seqcycle:bool!

pg_catalog.pg_sequences,v,12048 schemaname:name sequencename:name sequenceowner:name data_type:regtype start_value:int8
min_value:int8 max_value:int8 increment_by:int8 cycle:bool cache_size:int8 last_value:int8

pg_catalog.pg_settings,v,12104 name:text setting:text unit:text category:text short_desc:text extra_desc:text
context:text vartype:text source:text min_val:text max_val:text enumvals:_text boot_val:text reset_val:text
sourcefile:text sourceline:int4 pending_restart:bool

pg_catalog.pg_shadow,v,12005 usename:name usesysid:oid usecreatedb:bool usesuper:bool userepl:bool usebypassrls:bool
passwd:text valuntil:timestamptz useconfig:_text

pg_catalog.pg_shdepend,r,1214 dbid:oid! classid:oid! objid:oid! objsubid:int4! refclassid:oid! refobjid:oid!
deptype:char!

pg_catalog.pg_shdescription,r,2396 objoid:oid! classoid:oid! description:text!

pg_catalog.pg_shmem_allocations,v,12134 name:text off:int8 size:int8 allocated_size:int8

pg_catalog.pg_shseclabel,r,3592 objoid:oid! classoid:oid! provider:text! label:text!

pg_catalog.pg_stat_activity,v,12222 datid:oid datname:name pid:int4 leader_pid:int4 usesysid:oid usename:name
application_name:text client_addr:inet client_hostname:text client_port:int4 backend_start:timestamptz
xact_start:timestamptz query_start:timestamptz state_change:timestamptz wait_event_type:text wait_event:text state:text
backend_xid:xid backend_xmin:xid query_id:int8 query:text backend_type:text

pg_catalog.pg_stat_all_indexes,v,12183 relid:oid indexrelid:oid schemaname:name relname:name indexrelname:name
idx_scan:int8 idx_tup_read:int8 idx_tup_fetch:int8

pg_catalog.pg_stat_all_tables,v,12142 relid:oid schemaname:name relname:name seq_scan:int8 seq_tup_read:int8
idx_scan:int8 idx_tup_fetch:int8 n_tup_ins:int8 n_tup_upd:int8 n_tup_del:int8 n_tup_hot_upd:int8 n_live_tup:int8
n_dead_tup:int8 n_mod_since_analyze:int8 n_ins_since_vacuum:int8 last_vacuum:timestamptz last_autovacuum:timestamptz
last_analyze:timestamptz last_autoanalyze:timestamptz vacuum_count:int8 autovacuum_count:int8 analyze_count:int8
autoanalyze_count:int8

pg_catalog.pg_stat_archiver,v,12285 archived_count:int8 last_archived_wal:text last_archived_time:timestamptz
failed_count:int8 last_failed_wal:text last_failed_time:timestamptz stats_reset:timestamptz

pg_catalog.pg_stat_bgwriter,v,12289 checkpoints_timed:int8 checkpoints_req:int8 checkpoint_write_time:float8
checkpoint_sync_time:float8 buffers_checkpoint:int8 buffers_clean:int8 maxwritten_clean:int8 buffers_backend:int8
buffers_backend_fsync:int8 buffers_alloc:int8 stats_reset:timestamptz

pg_catalog.pg_stat_database,v,12266 datid:oid datname:name numbackends:int4 xact_commit:int8 xact_rollback:int8
blks_read:int8 blks_hit:int8 tup_returned:int8 tup_fetched:int8 tup_inserted:int8 tup_updated:int8 tup_deleted:int8
conflicts:int8 temp_files:int8 temp_bytes:int8 deadlocks:int8 checksum_failures:int8 checksum_last_failure:timestamptz
blk_read_time:float8 blk_write_time:float8 session_time:float8 active_time:float8 idle_in_transaction_time:float8
sessions:int8 sessions_abandoned:int8 sessions_fatal:int8 sessions_killed:int8 stats_reset:timestamptz

pg_catalog.pg_stat_database_conflicts,v,12271 datid:oid datname:name confl_tablespace:int8 confl_lock:int8
confl_snapshot:int8 confl_bufferpin:int8 confl_deadlock:int8

pg_catalog.pg_stat_gssapi,v,12253 pid:int4 gss_authenticated:bool principal:text encrypted:bool

pg_catalog.pg_stat_progress_analyze,v,12297 pid:int4 datid:oid datname:name relid:oid phase:text sample_blks_total:int8
sample_blks_scanned:int8 ext_stats_total:int8 ext_stats_computed:int8 child_tables_total:int8 child_tables_done:int8
current_child_table_relid:oid

pg_catalog.pg_stat_progress_basebackup,v,12317 pid:int4 phase:text backup_total:int8 backup_streamed:int8
tablespaces_total:int8 tablespaces_streamed:int8

pg_catalog.pg_stat_progress_cluster,v,12307 pid:int4 datid:oid datname:name relid:oid command:text phase:text
cluster_index_relid:oid heap_tuples_scanned:int8 heap_tuples_written:int8 heap_blks_total:int8 heap_blks_scanned:int8
index_rebuild_count:int8

pg_catalog.pg_stat_progress_copy,v,12322 pid:int4 datid:oid datname:name relid:oid command:text type:text
bytes_processed:int8 bytes_total:int8 tuples_processed:int8 tuples_excluded:int8

pg_catalog.pg_stat_progress_create_index,v,12312 pid:int4 datid:oid datname:name relid:oid index_relid:oid command:text
phase:text lockers_total:int8 lockers_done:int8 current_locker_pid:int8 blocks_total:int8 blocks_done:int8
tuples_total:int8 tuples_done:int8 partitions_total:int8 partitions_done:int8

pg_catalog.pg_stat_progress_vacuum,v,12302 pid:int4 datid:oid datname:name relid:oid phase:text heap_blks_total:int8
heap_blks_scanned:int8 heap_blks_vacuumed:int8 index_vacuum_count:int8 max_dead_tuples:int8 num_dead_tuples:int8

pg_catalog.pg_stat_recovery_prefetch,v,12240 stats_reset:timestamptz prefetch:int8 hit:int8 skip_init:int8 skip_new:int8
skip_fpw:int8 skip_rep:int8 wal_distance:int4 block_distance:int4 io_depth:int4

pg_catalog.pg_stat_replication,v,12227 pid:int4 usesysid:oid usename:name application_name:text client_addr:inet
client_hostname:text client_port:int4 backend_start:timestamptz backend_xmin:xid state:text sent_lsn:pg_lsn
write_lsn:pg_lsn flush_lsn:pg_lsn replay_lsn:pg_lsn write_lag:interval flush_lag:interval replay_lag:interval
sync_priority:int4 sync_state:text reply_time:timestamptz

pg_catalog.pg_stat_replication_slots,v,12262 slot_name:text spill_txns:int8 spill_count:int8 spill_bytes:int8
stream_txns:int8 stream_count:int8 stream_bytes:int8 total_txns:int8 total_bytes:int8 stats_reset:timestamptz

pg_catalog.pg_stat_slru,v,12232 name:text blks_zeroed:int8 blks_hit:int8 blks_read:int8 blks_written:int8
blks_exists:int8 flushes:int8 truncates:int8 stats_reset:timestamptz

pg_catalog.pg_stat_ssl,v,12249 pid:int4 ssl:bool version:text cipher:text bits:int4 client_dn:text client_serial:numeric
issuer_dn:text

pg_catalog.pg_stat_subscription,v,12244 subid:oid subname:name pid:int4 relid:oid received_lsn:pg_lsn
last_msg_send_time:timestamptz last_msg_receipt_time:timestamptz latest_end_lsn:pg_lsn latest_end_time:timestamptz

pg_catalog.pg_stat_subscription_stats,v,12336 subid:oid subname:name apply_error_count:int8 sync_error_count:int8
stats_reset:timestamptz

pg_catalog.pg_stat_sys_indexes,v,12188 relid:oid indexrelid:oid schemaname:name relname:name indexrelname:name
idx_scan:int8 idx_tup_read:int8 idx_tup_fetch:int8

pg_catalog.pg_stat_sys_tables,v,12152 relid:oid schemaname:name relname:name seq_scan:int8 seq_tup_read:int8
idx_scan:int8 idx_tup_fetch:int8 n_tup_ins:int8 n_tup_upd:int8 n_tup_del:int8 n_tup_hot_upd:int8 n_live_tup:int8
n_dead_tup:int8 n_mod_since_analyze:int8 n_ins_since_vacuum:int8 last_vacuum:timestamptz last_autovacuum:timestamptz
last_analyze:timestamptz last_autoanalyze:timestamptz vacuum_count:int8 autovacuum_count:int8 analyze_count:int8
autoanalyze_count:int8

pg_catalog.pg_stat_user_functions,v,12275 funcid:oid schemaname:name funcname:name calls:int8 total_time:float8
self_time:float8

pg_catalog.pg_stat_user_indexes,v,12192 relid:oid indexrelid:oid schemaname:name relname:name indexrelname:name
idx_scan:int8 idx_tup_read:int8 idx_tup_fetch:int8

pg_catalog.pg_stat_user_tables,v,12161 relid:oid schemaname:name relname:name seq_scan:int8 seq_tup_read:int8
idx_scan:int8 idx_tup_fetch:int8 n_tup_ins:int8 n_tup_upd:int8 n_tup_del:int8 n_tup_hot_upd:int8 n_live_tup:int8
n_dead_tup:int8 n_mod_since_analyze:int8 n_ins_since_vacuum:int8 last_vacuum:timestamptz last_autovacuum:timestamptz
last_analyze:timestamptz last_autoanalyze:timestamptz vacuum_count:int8 autovacuum_count:int8 analyze_count:int8
autoanalyze_count:int8

pg_catalog.pg_stat_wal,v,12293 wal_records:int8 wal_fpi:int8 wal_bytes:numeric wal_buffers_full:int8 wal_write:int8
wal_sync:int8 wal_write_time:float8 wal_sync_time:float8 stats_reset:timestamptz

pg_catalog.pg_stat_wal_receiver,v,12236 pid:int4 status:text receive_start_lsn:pg_lsn receive_start_tli:int4
written_lsn:pg_lsn flushed_lsn:pg_lsn received_tli:int4 last_msg_send_time:timestamptz last_msg_receipt_time:timestamptz
latest_end_lsn:pg_lsn latest_end_time:timestamptz slot_name:text sender_host:text sender_port:int4 conninfo:text

pg_catalog.pg_stat_xact_all_tables,v,12147 relid:oid schemaname:name relname:name seq_scan:int8 seq_tup_read:int8
idx_scan:int8 idx_tup_fetch:int8 n_tup_ins:int8 n_tup_upd:int8 n_tup_del:int8 n_tup_hot_upd:int8

pg_catalog.pg_stat_xact_sys_tables,v,12157 relid:oid schemaname:name relname:name seq_scan:int8 seq_tup_read:int8
idx_scan:int8 idx_tup_fetch:int8 n_tup_ins:int8 n_tup_upd:int8 n_tup_del:int8 n_tup_hot_upd:int8

pg_catalog.pg_stat_xact_user_functions,v,12280 funcid:oid schemaname:name funcname:name calls:int8 total_time:float8
self_time:float8

pg_catalog.pg_stat_xact_user_tables,v,12166 relid:oid schemaname:name relname:name seq_scan:int8 seq_tup_read:int8
idx_scan:int8 idx_tup_fetch:int8 n_tup_ins:int8 n_tup_upd:int8 n_tup_del:int8 n_tup_hot_upd:int8

pg_catalog.pg_statio_all_indexes,v,12196 relid:oid indexrelid:oid schemaname:name relname:name indexrelname:name
idx_blks_read:int8 idx_blks_hit:int8

pg_catalog.pg_statio_all_sequences,v,12209 relid:oid schemaname:name relname:name blks_read:int8 blks_hit:int8

pg_catalog.pg_statio_all_tables,v,12170 relid:oid schemaname:name relname:name heap_blks_read:int8 heap_blks_hit:int8
idx_blks_read:int8 idx_blks_hit:int8 toast_blks_read:int8 toast_blks_hit:int8 tidx_blks_read:int8 tidx_blks_hit:int8

pg_catalog.pg_statio_sys_indexes,v,12201 relid:oid indexrelid:oid schemaname:name relname:name indexrelname:name
idx_blks_read:int8 idx_blks_hit:int8

pg_catalog.pg_statio_sys_sequences,v,12214 relid:oid schemaname:name relname:name blks_read:int8 blks_hit:int8

pg_catalog.pg_statio_sys_tables,v,12175 relid:oid schemaname:name relname:name heap_blks_read:int8 heap_blks_hit:int8
idx_blks_read:int8 idx_blks_hit:int8 toast_blks_read:int8 toast_blks_hit:int8 tidx_blks_read:int8 tidx_blks_hit:int8

pg_catalog.pg_statio_user_indexes,v,12205 relid:oid indexrelid:oid schemaname:name relname:name indexrelname:name
idx_blks_read:int8 idx_blks_hit:int8

pg_catalog.pg_statio_user_sequences,v,12218 relid:oid schemaname:name relname:name blks_read:int8 blks_hit:int8

pg_catalog.pg_statio_user_tables,v,12179 relid:oid schemaname:name relname:name heap_blks_read:int8 heap_blks_hit:int8
idx_blks_read:int8 idx_blks_hit:int8 toast_blks_read:int8 toast_blks_hit:int8 tidx_blks_read:int8 tidx_blks_hit:int8

pg_catalog.pg_statistic,r,2619 starelid:oid! staattnum:int2! stainherit:bool! stanullfrac:float4! stawidth:int4!
stadistinct:float4! stakind1:int2! stakind2:int2! stakind3:int2! stakind4:int2! stakind5:int2! staop1:oid! staop2:oid!
staop3:oid! staop4:oid! staop5:oid! stacoll1:oid! stacoll2:oid! stacoll3:oid! stacoll4:oid! stacoll5:oid!
stanumbers1:_float4 stanumbers2:_float4 stanumbers3:_float4 stanumbers4:_float4 stanumbers5:_float4 stavalues1:anyarray
stavalues2:anyarray stavalues3:anyarray stavalues4:anyarray stavalues5:anyarray

pg_catalog.pg_statistic_ext,r,3381 oid:oid! stxrelid:oid! stxname:name! stxnamespace:oid! stxowner:oid!
stxstattarget:int4! stxkeys:int2vector! stxkind:_char! stxexprs:pg_node_tree

pg_catalog.pg_statistic_ext_data,r,3429 stxoid:oid! stxdinherit:bool! stxdndistinct:pg_ndistinct
stxddependencies:pg_dependencies stxdmcv:pg_mcv_list stxdexpr:_pg_statistic

pg_catalog.pg_stats,v,12053 schemaname:name tablename:name attname:name inherited:bool null_frac:float4 avg_width:int4
n_distinct:float4 most_common_vals:anyarray most_common_freqs:_float4 histogram_bounds:anyarray correlation:float4
most_common_elems:anyarray most_common_elem_freqs:_float4 elem_count_histogram:_float4

pg_catalog.pg_stats_ext,v,12058 schemaname:name tablename:name statistics_schemaname:name statistics_name:name
statistics_owner:name attnames:_name exprs:_text kinds:_char inherited:bool n_distinct:pg_ndistinct
dependencies:pg_dependencies most_common_vals:_text most_common_val_nulls:_bool most_common_freqs:_float8
most_common_base_freqs:_float8

pg_catalog.pg_stats_ext_exprs,v,12063 schemaname:name tablename:name statistics_schemaname:name statistics_name:name
statistics_owner:name expr:text inherited:bool null_frac:float4 avg_width:int4 n_distinct:float4
most_common_vals:anyarray most_common_freqs:_float4 histogram_bounds:anyarray correlation:float4
most_common_elems:anyarray most_common_elem_freqs:_float4 elem_count_histogram:_float4

pg_catalog.pg_subscription,r,6100 oid:oid! subdbid:oid! subskiplsn:pg_lsn! subname:name! subowner:oid! subenabled:bool!
subbinary:bool! substream:bool! subtwophasestate:char! subdisableonerr:bool! subconninfo:text! subslotname:name
subsynccommit:text! subpublications:_text!

pg_catalog.pg_subscription_rel,r,6102 srsubid:oid! srrelid:oid! srsubstate:char! srsublsn:pg_lsn

pg_catalog.pg_tables,v,12033 schemaname:name tablename:name tableowner:name tablespace:name hasindexes:bool
hasrules:bool hastriggers:bool rowsecurity:bool

pg_catalog.pg_tablespace,r,1213 oid:oid! spcname:name! spcowner:oid! spcacl:_aclitem spcoptions:_text

pg_catalog.pg_timezone_abbrevs,v,12122 abbrev:text utc_offset:interval is_dst:bool

pg_catalog.pg_timezone_names,v,12126 name:text abbrev:text utc_offset:interval is_dst:bool

pg_catalog.pg_transform,r,3576 oid:oid! trftype:oid! trflang:oid! trffromsql:regproc! trftosql:regproc!

pg_catalog.pg_trigger,r,2620 oid:oid! tgrelid:oid! tgparentid:oid! tgname:name! tgfoid:oid! tgtype:int2! tgenabled:char!
tgisinternal:bool! tgconstrrelid:oid! tgconstrindid:oid! tgconstraint:oid! tgdeferrable:bool! tginitdeferred:bool!
tgnargs:int2! tgattr:int2vector! tgargs:bytea! tgqual:pg_node_tree tgoldtable:name tgnewtable:name

pg_catalog.pg_ts_config,r,3602 oid:oid! cfgname:name! cfgnamespace:oid! cfgowner:oid! cfgparser:oid!

pg_catalog.pg_ts_config_map,r,3603 mapcfg:oid! maptokentype:int4! mapseqno:int4! mapdict:oid!

pg_catalog.pg_ts_dict,r,3600 oid:oid! dictname:name! dictnamespace:oid! dictowner:oid! dicttemplate:oid!
dictinitoption:text

pg_catalog.pg_ts_parser,r,3601 oid:oid! prsname:name! prsnamespace:oid! prsstart:regproc! prstoken:regproc!
prsend:regproc! prsheadline:regproc! prslextype:regproc!

pg_catalog.pg_ts_template,r,3764 oid:oid! tmplname:name! tmplnamespace:oid! tmplinit:regproc! tmpllexize:regproc!

pg_catalog.pg_type,r,1247 oid:oid! typname:name! typnamespace:oid! typowner:oid! typlen:int2! typbyval:bool!
typtype:char! typcategory:char! typispreferred:bool! typisdefined:bool! typdelim:char! typrelid:oid!
typsubscript:regproc! typelem:oid! typarray:oid! typinput:regproc! typoutput:regproc! typreceive:regproc!
typsend:regproc! typmodin:regproc! typmodout:regproc! typanalyze:regproc! typalign:char! typstorage:char!
typnotnull:bool! typbasetype:oid! typtypmod:int4! typndims:int4! typcollation:oid! typdefaultbin:pg_node_tree
typdefault:text typacl:_aclitem

pg_catalog.pg_user,v,12014 usename:name usesysid:oid usecreatedb:bool usesuper:bool userepl:bool usebypassrls:bool
passwd:text valuntil:timestamptz useconfig:_text

pg_catalog.pg_user_mapping,r,1418 oid:oid! umuser:oid! umserver:oid! umoptions:_text

pg_catalog.pg_user_mappings,v,12327 umid:oid srvid:oid srvname:name umuser:oid usename:name umoptions:_text

pg_catalog.pg_views,v,12028 schemaname:name viewname:name viewowner:name definition:text`;

/** Each table, some of its columns, and their values in each row. */
export const BUILTIN_ROWS = `
pg_type
oid,typname,typlen,typbyval,typtype,typcategory,typispreferred,typelem,typarray,typalign,typstorage,typcollation,typsubscript,typinput,typoutput,typreceive,typsend,typmodin,typmodout,typanalyze
16,bool,1,t,b,B,t,0,1000,c,p,0,0,1242,1243,2436,2437,0,0,0 17,bytea,-1,f,b,U,f,0,1001,i,x,0,0,1244,31,2412,2413,0,0,0
18,char,1,t,b,Z,f,0,1002,c,p,0,0,1245,33,2434,2435,0,0,0 19,name,64,f,b,S,f,18,1003,c,p,950,6180,34,35,2422,2423,0,0,0
20,int8,8,t,b,N,f,0,1016,d,p,0,0,460,461,2408,2409,0,0,0 21,int2,2,t,b,N,f,0,1005,s,p,0,0,38,39,2404,2405,0,0,0
22,int2vector,-1,f,b,A,f,21,1006,i,p,0,6179,40,41,2410,2411,0,0,0 23,int4,4,t,b,N,f,0,1007,i,p,0,0,42,43,2406,2407,0,0,0
24,regproc,4,t,b,N,f,0,1008,i,p,0,0,44,45,2444,2445,0,0,0 25,text,-1,f,b,S,t,0,1009,i,x,100,0,46,47,2414,2415,0,0,0
26,oid,4,t,b,N,t,0,1028,i,p,0,0,1798,1799,2418,2419,0,0,0 28,xid,4,t,b,U,f,0,1011,i,p,0,0,50,51,2440,2441,0,0,0
30,oidvector,-1,f,b,A,f,26,1013,i,p,0,6179,54,55,2420,2421,0,0,0
32,pg_ddl_command,8,t,p,P,f,0,0,d,p,0,0,86,87,88,90,0,0,0 114,json,-1,f,b,U,f,0,199,i,x,0,0,321,322,323,324,0,0,0
142,xml,-1,f,b,U,f,0,143,i,x,0,0,2893,2894,2898,2899,0,0,0
143,_xml,-1,f,b,A,f,142,0,i,x,0,6179,750,751,2400,2401,0,0,3816
194,pg_node_tree,-1,f,b,Z,f,0,0,i,x,100,0,195,196,197,198,0,0,0
199,_json,-1,f,b,A,f,114,0,i,x,0,6179,750,751,2400,2401,0,0,3816
269,table_am_handler,4,t,p,P,f,0,0,i,p,0,0,267,268,0,0,0,0,0
325,index_am_handler,4,t,p,P,f,0,0,i,p,0,0,326,327,0,0,0,0,0
600,point,16,f,b,G,f,701,1017,d,p,0,6180,117,118,2428,2429,0,0,0
601,lseg,32,f,b,G,f,600,1018,d,p,0,6180,119,120,2480,2481,0,0,0
602,path,-1,f,b,G,f,0,1019,d,x,0,0,121,122,2482,2483,0,0,0
603,box,32,f,b,G,f,600,1020,d,p,0,6180,123,124,2484,2485,0,0,0
604,polygon,-1,f,b,G,f,0,1027,d,x,0,0,347,348,2486,2487,0,0,0
628,line,24,f,b,G,f,701,629,d,p,0,6180,1490,1491,2488,2489,0,0,0
629,_line,-1,f,b,A,f,628,0,d,x,0,6179,750,751,2400,2401,0,0,3816
650,cidr,-1,f,b,I,f,0,651,i,m,0,0,1267,1427,2498,2499,0,0,0
651,_cidr,-1,f,b,A,f,650,0,i,x,0,6179,750,751,2400,2401,0,0,3816
700,float4,4,t,b,N,f,0,1021,i,p,0,0,200,201,2424,2425,0,0,0 701,float8,8,t,b,N,t,0,1022,d,p,0,0,214,215,2426,2427,0,0,0
705,unknown,-2,f,p,X,f,0,0,c,p,0,0,109,110,2416,2417,0,0,0 718,circle,24,f,b,G,f,0,719,d,p,0,0,1450,1451,2490,2491,0,0,0
719,_circle,-1,f,b,A,f,718,0,d,x,0,6179,750,751,2400,2401,0,0,3816
790,money,8,t,b,N,f,0,791,d,p,0,0,886,887,2492,2493,0,0,0
791,_money,-1,f,b,A,f,790,0,d,x,0,6179,750,751,2400,2401,0,0,3816
829,macaddr,6,f,b,U,f,0,1040,i,p,0,0,436,437,2494,2495,0,0,0 869,inet,-1,f,b,I,t,0,1041,i,m,0,0,910,911,2496,2497,0,0,0
1000,_bool,-1,f,b,A,f,16,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1001,_bytea,-1,f,b,A,f,17,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1002,_char,-1,f,b,A,f,18,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1003,_name,-1,f,b,A,f,19,0,i,x,950,6179,750,751,2400,2401,0,0,3816
1005,_int2,-1,f,b,A,f,21,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1007,_int4,-1,f,b,A,f,23,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1008,_regproc,-1,f,b,A,f,24,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1009,_text,-1,f,b,A,f,25,0,i,x,100,6179,750,751,2400,2401,0,0,3816
1011,_xid,-1,f,b,A,f,28,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1014,_bpchar,-1,f,b,A,f,1042,0,i,x,100,6179,750,751,2400,2401,2913,2914,3816
1015,_varchar,-1,f,b,A,f,1043,0,i,x,100,6179,750,751,2400,2401,2915,2916,3816
1016,_int8,-1,f,b,A,f,20,0,d,x,0,6179,750,751,2400,2401,0,0,3816
1017,_point,-1,f,b,A,f,600,0,d,x,0,6179,750,751,2400,2401,0,0,3816
1018,_lseg,-1,f,b,A,f,601,0,d,x,0,6179,750,751,2400,2401,0,0,3816
1019,_path,-1,f,b,A,f,602,0,d,x,0,6179,750,751,2400,2401,0,0,3816
1021,_float4,-1,f,b,A,f,700,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1022,_float8,-1,f,b,A,f,701,0,d,x,0,6179,750,751,2400,2401,0,0,3816
1027,_polygon,-1,f,b,A,f,604,0,d,x,0,6179,750,751,2400,2401,0,0,3816
1028,_oid,-1,f,b,A,f,26,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1033,aclitem,12,f,b,U,f,0,1034,i,p,0,0,1031,1032,0,0,0,0,0
1034,_aclitem,-1,f,b,A,f,1033,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1040,_macaddr,-1,f,b,A,f,829,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1041,_inet,-1,f,b,A,f,869,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1042,bpchar,-1,f,b,S,f,0,1014,i,x,100,0,1044,1045,2430,2431,2913,2914,0
1043,varchar,-1,f,b,S,f,0,1015,i,x,100,0,1046,1047,2432,2433,2915,2916,0
1082,date,4,t,b,D,f,0,1182,i,p,0,0,1084,1085,2468,2469,0,0,0
1083,time,8,t,b,D,f,0,1183,d,p,0,0,1143,1144,2470,2471,2909,2910,0
1114,timestamp,8,t,b,D,f,0,1115,d,p,0,0,1312,1313,2474,2475,2905,2906,0
1115,_timestamp,-1,f,b,A,f,1114,0,d,x,0,6179,750,751,2400,2401,2905,2906,3816
1182,_date,-1,f,b,A,f,1082,0,i,x,0,6179,750,751,2400,2401,0,0,3816
1183,_time,-1,f,b,A,f,1083,0,d,x,0,6179,750,751,2400,2401,2909,2910,3816
1184,timestamptz,8,t,b,D,t,0,1185,d,p,0,0,1150,1151,2476,2477,2907,2908,0
1185,_timestamptz,-1,f,b,A,f,1184,0,d,x,0,6179,750,751,2400,2401,2907,2908,3816
1186,interval,16,f,b,T,t,0,1187,d,p,0,0,1160,1161,2478,2479,2903,2904,0
1187,_interval,-1,f,b,A,f,1186,0,d,x,0,6179,750,751,2400,2401,2903,2904,3816
1231,_numeric,-1,f,b,A,f,1700,0,i,x,0,6179,750,751,2400,2401,2917,2918,3816
1266,timetz,12,f,b,D,f,0,1270,d,p,0,0,1350,1351,2472,2473,2911,2912,0
1270,_timetz,-1,f,b,A,f,1266,0,d,x,0,6179,750,751,2400,2401,2911,2912,3816
1700,numeric,-1,f,b,N,f,0,1231,i,m,0,0,1701,1702,2460,2461,2917,2918,0
2202,regprocedure,4,t,b,N,f,0,2207,i,p,0,0,2212,2213,2446,2447,0,0,0
2204,regoperator,4,t,b,N,f,0,2209,i,p,0,0,2216,2217,2450,2451,0,0,0
2205,regclass,4,t,b,N,f,0,2210,i,p,0,0,2218,2219,2452,2453,0,0,0
2206,regtype,4,t,b,N,f,0,2211,i,p,0,0,2220,2221,2454,2455,0,0,0
2207,_regprocedure,-1,f,b,A,f,2202,0,i,x,0,6179,750,751,2400,2401,0,0,3816
2209,_regoperator,-1,f,b,A,f,2204,0,i,x,0,6179,750,751,2400,2401,0,0,3816
2210,_regclass,-1,f,b,A,f,2205,0,i,x,0,6179,750,751,2400,2401,0,0,3816
2211,_regtype,-1,f,b,A,f,2206,0,i,x,0,6179,750,751,2400,2401,0,0,3816
2249,record,-1,f,p,P,f,0,2287,d,x,0,0,2290,2291,2402,2403,0,0,0
2275,cstring,-2,f,p,P,f,0,1263,c,p,0,0,2292,2293,2500,2501,0,0,0 2276,any,4,t,p,P,f,0,0,i,p,0,0,2294,2295,0,0,0,0,0
2277,anyarray,-1,f,p,P,f,0,0,d,x,0,0,2296,2297,2502,2503,0,0,0 2278,void,4,t,p,P,f,0,0,i,p,0,0,2298,2299,3120,3121,0,0,0
2279,trigger,4,t,p,P,f,0,0,i,p,0,0,2300,2301,0,0,0,0,0 2280,language_handler,4,t,p,P,f,0,0,i,p,0,0,2302,2303,0,0,0,0,0
2281,internal,8,t,p,P,f,0,0,d,p,0,0,2304,2305,0,0,0,0,0 2283,anyelement,4,t,p,P,f,0,0,i,p,0,0,2312,2313,0,0,0,0,0
2287,_record,-1,f,p,P,f,2249,0,d,x,0,6179,750,751,2400,2401,0,0,3816
2776,anynonarray,4,t,p,P,f,0,0,i,p,0,0,2777,2778,0,0,0,0,0 2950,uuid,16,f,b,U,f,0,2951,c,p,0,0,2952,2953,2961,2962,0,0,0
2951,_uuid,-1,f,b,A,f,2950,0,i,x,0,6179,750,751,2400,2401,0,0,3816
3115,fdw_handler,4,t,p,P,f,0,0,i,p,0,0,3116,3117,0,0,0,0,0
3220,pg_lsn,8,t,b,U,f,0,3221,d,p,0,0,3229,3230,3238,3239,0,0,0
3221,_pg_lsn,-1,f,b,A,f,3220,0,d,x,0,6179,750,751,2400,2401,0,0,3816
3310,tsm_handler,4,t,p,P,f,0,0,i,p,0,0,3311,3312,0,0,0,0,0 3500,anyenum,4,t,p,P,f,0,0,i,p,0,0,3504,3505,0,0,0,0,0
3614,tsvector,-1,f,b,U,f,0,3643,i,x,0,0,3610,3611,3639,3638,0,0,3688
3615,tsquery,-1,f,b,U,f,0,3645,i,p,0,0,3612,3613,3641,3640,0,0,0
3643,_tsvector,-1,f,b,A,f,3614,0,i,x,0,6179,750,751,2400,2401,0,0,3816
3645,_tsquery,-1,f,b,A,f,3615,0,i,x,0,6179,750,751,2400,2401,0,0,3816
3802,jsonb,-1,f,b,U,f,0,3807,i,x,0,6098,3806,3804,3805,3803,0,0,0
3807,_jsonb,-1,f,b,A,f,3802,0,i,x,0,6179,750,751,2400,2401,0,0,3816
3831,anyrange,-1,f,p,P,f,0,0,d,x,0,0,3832,3833,0,0,0,0,0 3838,event_trigger,4,t,p,P,f,0,0,i,p,0,0,3594,3595,0,0,0,0,0
3904,int4range,-1,f,r,R,f,0,3905,i,x,0,0,3834,3835,3836,3837,0,0,3916
3905,_int4range,-1,f,b,A,f,3904,0,i,x,0,6179,750,751,2400,2401,0,0,3816
3906,numrange,-1,f,r,R,f,0,3907,i,x,0,0,3834,3835,3836,3837,0,0,3916
3907,_numrange,-1,f,b,A,f,3906,0,i,x,0,6179,750,751,2400,2401,0,0,3816
3908,tsrange,-1,f,r,R,f,0,3909,d,x,0,0,3834,3835,3836,3837,0,0,3916
3909,_tsrange,-1,f,b,A,f,3908,0,d,x,0,6179,750,751,2400,2401,0,0,3816
3910,tstzrange,-1,f,r,R,f,0,3911,d,x,0,0,3834,3835,3836,3837,0,0,3916
3911,_tstzrange,-1,f,b,A,f,3910,0,d,x,0,6179,750,751,2400,2401,0,0,3816
3912,daterange,-1,f,r,R,f,0,3913,i,x,0,0,3834,3835,3836,3837,0,0,3916
3913,_daterange,-1,f,b,A,f,3912,0,i,x,0,6179,750,751,2400,2401,0,0,3816
3926,int8range,-1,f,r,R,f,0,3927,d,x,0,0,3834,3835,3836,3837,0,0,3916
3927,_int8range,-1,f,b,A,f,3926,0,d,x,0,6179,750,751,2400,2401,0,0,3816
4072,jsonpath,-1,f,b,U,f,0,4073,i,x,0,0,4001,4003,4002,4004,0,0,0
4073,_jsonpath,-1,f,b,A,f,4072,0,i,x,0,6179,750,751,2400,2401,0,0,3816
4089,regnamespace,4,t,b,N,f,0,4090,i,p,0,0,4084,4085,4087,4088,0,0,0
4090,_regnamespace,-1,f,b,A,f,4089,0,i,x,0,6179,750,751,2400,2401,0,0,3816
4096,regrole,4,t,b,N,f,0,4097,i,p,0,0,4098,4092,4094,4095,0,0,0
4097,_regrole,-1,f,b,A,f,4096,0,i,x,0,6179,750,751,2400,2401,0,0,3816
4537,anymultirange,-1,f,p,P,f,0,0,d,x,0,0,4229,4230,0,0,0,0,0
4538,anycompatiblemultirange,-1,f,p,P,f,0,0,d,x,0,0,4226,4227,0,0,0,0,0
5077,anycompatible,4,t,p,P,f,0,0,i,p,0,0,5086,5087,0,0,0,0,0
5078,anycompatiblearray,-1,f,p,P,f,0,0,d,x,0,0,5088,5089,5090,5091,0,0,0
5079,anycompatiblenonarray,4,t,p,P,f,0,0,i,p,0,0,5092,5093,0,0,0,0,0
5080,anycompatiblerange,-1,f,p,P,f,0,0,d,x,0,0,5094,5095,0,0,0,0,0

pg_proc oid,proname,prokind,provolatile,proisstrict,proretset,provariadic,pronargdefaults,prorettype,proargtypes
3,heap_tableam_handler,f,v,t,f,0,0,269,2281 31,byteaout,f,i,t,f,0,0,2275,17 33,charout,f,i,t,f,0,0,2275,18
34,namein,f,i,t,f,0,0,19,2275 35,nameout,f,i,t,f,0,0,2275,19 38,int2in,f,i,t,f,0,0,21,2275
39,int2out,f,i,t,f,0,0,2275,21 40,int2vectorin,f,i,t,f,0,0,22,2275 41,int2vectorout,f,i,t,f,0,0,2275,22
42,int4in,f,i,t,f,0,0,23,2275 43,int4out,f,i,t,f,0,0,2275,23 44,regprocin,f,s,t,f,0,0,24,2275
45,regprocout,f,s,t,f,0,0,2275,24 46,textin,f,i,t,f,0,0,25,2275 47,textout,f,i,t,f,0,0,2275,25
50,xidin,f,i,t,f,0,0,28,2275 51,xidout,f,i,t,f,0,0,2275,28 54,oidvectorin,f,i,t,f,0,0,30,2275
55,oidvectorout,f,i,t,f,0,0,2275,30 56,boollt,f,i,t,f,0,0,16,16+16 57,boolgt,f,i,t,f,0,0,16,16+16
60,booleq,f,i,t,f,0,0,16,16+16 61,chareq,f,i,t,f,0,0,16,18+18 62,nameeq,f,i,t,f,0,0,16,19+19
63,int2eq,f,i,t,f,0,0,16,21+21 64,int2lt,f,i,t,f,0,0,16,21+21 65,int4eq,f,i,t,f,0,0,16,23+23
66,int4lt,f,i,t,f,0,0,16,23+23 67,texteq,f,i,t,f,0,0,16,25+25 68,xideq,f,i,t,f,0,0,16,28+28
70,charne,f,i,t,f,0,0,16,18+18 72,charle,f,i,t,f,0,0,16,18+18 73,chargt,f,i,t,f,0,0,16,18+18
74,charge,f,i,t,f,0,0,16,18+18 77,int4,f,i,t,f,0,0,23,18 78,char,f,i,t,f,0,0,18,23 79,nameregexeq,f,i,t,f,0,0,16,19+25
84,boolne,f,i,t,f,0,0,16,16+16 86,pg_ddl_command_in,f,i,t,f,0,0,32,2275 87,pg_ddl_command_out,f,i,t,f,0,0,2275,32
88,pg_ddl_command_recv,f,i,t,f,0,0,32,2281 89,version,f,s,t,f,0,0,25, 90,pg_ddl_command_send,f,i,t,f,0,0,17,32
109,unknownin,f,i,t,f,0,0,705,2275 110,unknownout,f,i,t,f,0,0,2275,705 115,box_above_eq,f,i,t,f,0,0,16,603+603
116,box_below_eq,f,i,t,f,0,0,16,603+603 117,point_in,f,i,t,f,0,0,600,2275 118,point_out,f,i,t,f,0,0,2275,600
119,lseg_in,f,i,t,f,0,0,601,2275 120,lseg_out,f,i,t,f,0,0,2275,601 121,path_in,f,i,t,f,0,0,602,2275
122,path_out,f,i,t,f,0,0,2275,602 123,box_in,f,i,t,f,0,0,603,2275 124,box_out,f,i,t,f,0,0,2275,603
125,box_overlap,f,i,t,f,0,0,16,603+603 126,box_ge,f,i,t,f,0,0,16,603+603 127,box_gt,f,i,t,f,0,0,16,603+603
128,box_eq,f,i,t,f,0,0,16,603+603 129,box_lt,f,i,t,f,0,0,16,603+603 130,box_le,f,i,t,f,0,0,16,603+603
131,point_above,f,i,t,f,0,0,16,600+600 132,point_left,f,i,t,f,0,0,16,600+600 133,point_right,f,i,t,f,0,0,16,600+600
134,point_below,f,i,t,f,0,0,16,600+600 135,point_eq,f,i,t,f,0,0,16,600+600 136,on_pb,f,i,t,f,0,0,16,600+603
137,on_ppath,f,i,t,f,0,0,16,600+602 138,box_center,f,i,t,f,0,0,600,603 141,int4mul,f,i,t,f,0,0,23,23+23
144,int4ne,f,i,t,f,0,0,16,23+23 145,int2ne,f,i,t,f,0,0,16,21+21 146,int2gt,f,i,t,f,0,0,16,21+21
147,int4gt,f,i,t,f,0,0,16,23+23 148,int2le,f,i,t,f,0,0,16,21+21 149,int4le,f,i,t,f,0,0,16,23+23
150,int4ge,f,i,t,f,0,0,16,23+23 151,int2ge,f,i,t,f,0,0,16,21+21 152,int2mul,f,i,t,f,0,0,21,21+21
153,int2div,f,i,t,f,0,0,21,21+21 154,int4div,f,i,t,f,0,0,23,23+23 155,int2mod,f,i,t,f,0,0,21,21+21
156,int4mod,f,i,t,f,0,0,23,23+23 157,textne,f,i,t,f,0,0,16,25+25 158,int24eq,f,i,t,f,0,0,16,21+23
159,int42eq,f,i,t,f,0,0,16,23+21 160,int24lt,f,i,t,f,0,0,16,21+23 161,int42lt,f,i,t,f,0,0,16,23+21
162,int24gt,f,i,t,f,0,0,16,21+23 163,int42gt,f,i,t,f,0,0,16,23+21 164,int24ne,f,i,t,f,0,0,16,21+23
165,int42ne,f,i,t,f,0,0,16,23+21 166,int24le,f,i,t,f,0,0,16,21+23 167,int42le,f,i,t,f,0,0,16,23+21
168,int24ge,f,i,t,f,0,0,16,21+23 169,int42ge,f,i,t,f,0,0,16,23+21 170,int24mul,f,i,t,f,0,0,23,21+23
171,int42mul,f,i,t,f,0,0,23,23+21 172,int24div,f,i,t,f,0,0,23,21+23 173,int42div,f,i,t,f,0,0,23,23+21
176,int2pl,f,i,t,f,0,0,21,21+21 177,int4pl,f,i,t,f,0,0,23,23+23 178,int24pl,f,i,t,f,0,0,23,21+23
179,int42pl,f,i,t,f,0,0,23,23+21 180,int2mi,f,i,t,f,0,0,21,21+21 181,int4mi,f,i,t,f,0,0,23,23+23
182,int24mi,f,i,t,f,0,0,23,21+23 183,int42mi,f,i,t,f,0,0,23,23+21 184,oideq,f,i,t,f,0,0,16,26+26
185,oidne,f,i,t,f,0,0,16,26+26 186,box_same,f,i,t,f,0,0,16,603+603 187,box_contain,f,i,t,f,0,0,16,603+603
188,box_left,f,i,t,f,0,0,16,603+603 189,box_overleft,f,i,t,f,0,0,16,603+603 190,box_overright,f,i,t,f,0,0,16,603+603
191,box_right,f,i,t,f,0,0,16,603+603 192,box_contained,f,i,t,f,0,0,16,603+603 193,box_contain_pt,f,i,t,f,0,0,16,603+600
195,pg_node_tree_in,f,i,t,f,0,0,194,2275 196,pg_node_tree_out,f,i,t,f,0,0,2275,194
197,pg_node_tree_recv,f,s,t,f,0,0,194,2281 198,pg_node_tree_send,f,s,t,f,0,0,17,194 200,float4in,f,i,t,f,0,0,700,2275
201,float4out,f,i,t,f,0,0,2275,700 202,float4mul,f,i,t,f,0,0,700,700+700 203,float4div,f,i,t,f,0,0,700,700+700
204,float4pl,f,i,t,f,0,0,700,700+700 205,float4mi,f,i,t,f,0,0,700,700+700 206,float4um,f,i,t,f,0,0,700,700
207,float4abs,f,i,t,f,0,0,700,700 208,float4_accum,f,i,t,f,0,0,1022,1022+700 209,float4larger,f,i,t,f,0,0,700,700+700
211,float4smaller,f,i,t,f,0,0,700,700+700 212,int4um,f,i,t,f,0,0,23,23 213,int2um,f,i,t,f,0,0,21,21
214,float8in,f,i,t,f,0,0,701,2275 215,float8out,f,i,t,f,0,0,2275,701 216,float8mul,f,i,t,f,0,0,701,701+701
217,float8div,f,i,t,f,0,0,701,701+701 218,float8pl,f,i,t,f,0,0,701,701+701 219,float8mi,f,i,t,f,0,0,701,701+701
220,float8um,f,i,t,f,0,0,701,701 221,float8abs,f,i,t,f,0,0,701,701 222,float8_accum,f,i,t,f,0,0,1022,1022+701
223,float8larger,f,i,t,f,0,0,701,701+701 224,float8smaller,f,i,t,f,0,0,701,701+701 225,lseg_center,f,i,t,f,0,0,600,601
227,poly_center,f,i,t,f,0,0,600,604 228,dround,f,i,t,f,0,0,701,701 229,dtrunc,f,i,t,f,0,0,701,701
230,dsqrt,f,i,t,f,0,0,701,701 231,dcbrt,f,i,t,f,0,0,701,701 232,dpow,f,i,t,f,0,0,701,701+701
233,dexp,f,i,t,f,0,0,701,701 234,dlog1,f,i,t,f,0,0,701,701 235,float8,f,i,t,f,0,0,701,21 236,float4,f,i,t,f,0,0,700,21
237,int2,f,i,t,f,0,0,21,701 238,int2,f,i,t,f,0,0,21,700 239,line_distance,f,i,t,f,0,0,701,628+628
240,nameeqtext,f,i,t,f,0,0,16,19+25 241,namelttext,f,i,t,f,0,0,16,19+25 242,nameletext,f,i,t,f,0,0,16,19+25
243,namegetext,f,i,t,f,0,0,16,19+25 244,namegttext,f,i,t,f,0,0,16,19+25 245,namenetext,f,i,t,f,0,0,16,19+25
246,btnametextcmp,f,i,t,f,0,0,23,19+25 247,texteqname,f,i,t,f,0,0,16,25+19 248,textltname,f,i,t,f,0,0,16,25+19
249,textlename,f,i,t,f,0,0,16,25+19 250,textgename,f,i,t,f,0,0,16,25+19 251,textgtname,f,i,t,f,0,0,16,25+19
252,textnename,f,i,t,f,0,0,16,25+19 253,bttextnamecmp,f,i,t,f,0,0,23,25+19 266,nameconcatoid,f,i,t,f,0,0,19,19+26
267,table_am_handler_in,f,i,f,f,0,0,269,2275 268,table_am_handler_out,f,i,t,f,0,0,2275,269 274,timeofday,f,v,t,f,0,0,25,
275,pg_nextoid,f,v,t,f,0,0,26,2205+19+2205 276,float8_combine,f,i,t,f,0,0,1022,1022+1022
277,inter_sl,f,i,t,f,0,0,16,601+628 278,inter_lb,f,i,t,f,0,0,16,628+603 279,float48mul,f,i,t,f,0,0,701,700+701
280,float48div,f,i,t,f,0,0,701,700+701 281,float48pl,f,i,t,f,0,0,701,700+701 282,float48mi,f,i,t,f,0,0,701,700+701
283,float84mul,f,i,t,f,0,0,701,701+700 284,float84div,f,i,t,f,0,0,701,701+700 285,float84pl,f,i,t,f,0,0,701,701+700
286,float84mi,f,i,t,f,0,0,701,701+700 287,float4eq,f,i,t,f,0,0,16,700+700 288,float4ne,f,i,t,f,0,0,16,700+700
289,float4lt,f,i,t,f,0,0,16,700+700 290,float4le,f,i,t,f,0,0,16,700+700 291,float4gt,f,i,t,f,0,0,16,700+700
292,float4ge,f,i,t,f,0,0,16,700+700 293,float8eq,f,i,t,f,0,0,16,701+701 294,float8ne,f,i,t,f,0,0,16,701+701
295,float8lt,f,i,t,f,0,0,16,701+701 296,float8le,f,i,t,f,0,0,16,701+701 297,float8gt,f,i,t,f,0,0,16,701+701
298,float8ge,f,i,t,f,0,0,16,701+701 299,float48eq,f,i,t,f,0,0,16,700+701 300,float48ne,f,i,t,f,0,0,16,700+701
301,float48lt,f,i,t,f,0,0,16,700+701 302,float48le,f,i,t,f,0,0,16,700+701 303,float48gt,f,i,t,f,0,0,16,700+701
304,float48ge,f,i,t,f,0,0,16,700+701 305,float84eq,f,i,t,f,0,0,16,701+700 306,float84ne,f,i,t,f,0,0,16,701+700
307,float84lt,f,i,t,f,0,0,16,701+700 308,float84le,f,i,t,f,0,0,16,701+700 309,float84gt,f,i,t,f,0,0,16,701+700
310,float84ge,f,i,t,f,0,0,16,701+700 311,float8,f,i,t,f,0,0,701,700 312,float4,f,i,t,f,0,0,700,701
313,int4,f,i,t,f,0,0,23,21 314,int2,f,i,t,f,0,0,21,23 315,pg_jit_available,f,v,t,f,0,0,16, 316,float8,f,i,t,f,0,0,701,23
317,int4,f,i,t,f,0,0,23,701 318,float4,f,i,t,f,0,0,700,23 319,int4,f,i,t,f,0,0,23,700
320,width_bucket,f,i,t,f,0,0,23,701+701+701+23 321,json_in,f,i,t,f,0,0,114,2275 322,json_out,f,i,t,f,0,0,2275,114
323,json_recv,f,i,t,f,0,0,114,2281 324,json_send,f,i,t,f,0,0,17,114 326,index_am_handler_in,f,i,f,f,0,0,325,2275
327,index_am_handler_out,f,i,t,f,0,0,2275,325 329,hash_aclitem,f,i,t,f,0,0,23,1033 330,bthandler,f,v,t,f,0,0,325,2281
331,hashhandler,f,v,t,f,0,0,325,2281 332,gisthandler,f,v,t,f,0,0,325,2281 333,ginhandler,f,v,t,f,0,0,325,2281
334,spghandler,f,v,t,f,0,0,325,2281 335,brinhandler,f,v,t,f,0,0,325,2281 338,amvalidate,f,v,t,f,0,0,16,26
339,poly_same,f,i,t,f,0,0,16,604+604 340,poly_contain,f,i,t,f,0,0,16,604+604 341,poly_left,f,i,t,f,0,0,16,604+604
342,poly_overleft,f,i,t,f,0,0,16,604+604 343,poly_overright,f,i,t,f,0,0,16,604+604 344,poly_right,f,i,t,f,0,0,16,604+604
345,poly_contained,f,i,t,f,0,0,16,604+604 346,poly_overlap,f,i,t,f,0,0,16,604+604 347,poly_in,f,i,t,f,0,0,604,2275
348,poly_out,f,i,t,f,0,0,2275,604 350,btint2cmp,f,i,t,f,0,0,23,21+21 351,btint4cmp,f,i,t,f,0,0,23,23+23
354,btfloat4cmp,f,i,t,f,0,0,23,700+700 355,btfloat8cmp,f,i,t,f,0,0,23,701+701 356,btoidcmp,f,i,t,f,0,0,23,26+26
357,dist_bp,f,i,t,f,0,0,701,603+600 358,btcharcmp,f,i,t,f,0,0,23,18+18 359,btnamecmp,f,i,t,f,0,0,23,19+19
360,bttextcmp,f,i,t,f,0,0,23,25+25 361,lseg_distance,f,i,t,f,0,0,701,601+601 362,lseg_interpt,f,i,t,f,0,0,600,601+601
363,dist_ps,f,i,t,f,0,0,701,600+601 364,dist_pb,f,i,t,f,0,0,701,600+603 365,dist_sb,f,i,t,f,0,0,701,601+603
366,close_ps,f,i,t,f,0,0,600,600+601 367,close_pb,f,i,t,f,0,0,600,600+603 368,close_sb,f,i,t,f,0,0,600,601+603
369,on_ps,f,i,t,f,0,0,16,600+601 370,path_distance,f,i,t,f,0,0,701,602+602 371,dist_ppath,f,i,t,f,0,0,701,600+602
372,on_sb,f,i,t,f,0,0,16,601+603 373,inter_sb,f,i,t,f,0,0,16,601+603 376,string_to_array,f,i,f,f,0,0,1009,25+25+25
377,cash_cmp,f,i,t,f,0,0,23,790+790 378,array_append,f,i,f,f,0,0,5078,5078+5077
379,array_prepend,f,i,f,f,0,0,5078,5077+5078 380,dist_sp,f,i,t,f,0,0,701,601+600 381,dist_bs,f,i,t,f,0,0,701,603+601
382,btarraycmp,f,i,t,f,0,0,23,2277+2277 383,array_cat,f,i,f,f,0,0,5078,5078+5078
384,array_to_string,f,s,f,f,0,0,25,2277+25+25 390,array_ne,f,i,t,f,0,0,16,2277+2277
391,array_lt,f,i,t,f,0,0,16,2277+2277 392,array_gt,f,i,t,f,0,0,16,2277+2277 393,array_le,f,i,t,f,0,0,16,2277+2277
394,string_to_array,f,i,f,f,0,0,1009,25+25 395,array_to_string,f,s,t,f,0,0,25,2277+25
396,array_ge,f,i,t,f,0,0,16,2277+2277 399,hashmacaddr,f,i,t,f,0,0,23,829 400,hashtext,f,i,t,f,0,0,23,25
401,text,f,i,t,f,0,0,25,1042 404,btoidvectorcmp,f,i,t,f,0,0,23,30+30 406,text,f,i,t,f,0,0,25,19
407,name,f,i,t,f,0,0,19,25 408,bpchar,f,i,t,f,0,0,1042,19 409,name,f,i,t,f,0,0,19,1042
421,dist_pathp,f,i,t,f,0,0,701,602+600 422,hashinet,f,i,t,f,0,0,23,869 425,hashint4extended,f,i,t,f,0,0,20,23+20
432,hash_numeric,f,i,t,f,0,0,23,1700 436,macaddr_in,f,i,t,f,0,0,829,2275 437,macaddr_out,f,i,t,f,0,0,2275,829
438,num_nulls,f,i,f,f,2276,0,23,2276 440,num_nonnulls,f,i,f,f,2276,0,23,2276 441,hashint2extended,f,i,t,f,0,0,20,21+20
442,hashint8extended,f,i,t,f,0,0,20,20+20 443,hashfloat4extended,f,i,t,f,0,0,20,700+20
444,hashfloat8extended,f,i,t,f,0,0,20,701+20 445,hashoidextended,f,i,t,f,0,0,20,26+20
446,hashcharextended,f,i,t,f,0,0,20,18+20 447,hashnameextended,f,i,t,f,0,0,20,19+20
448,hashtextextended,f,i,t,f,0,0,20,25+20 449,hashint2,f,i,t,f,0,0,23,21 450,hashint4,f,i,t,f,0,0,23,23
451,hashfloat4,f,i,t,f,0,0,23,700 452,hashfloat8,f,i,t,f,0,0,23,701 453,hashoid,f,i,t,f,0,0,23,26
454,hashchar,f,i,t,f,0,0,23,18 455,hashname,f,i,t,f,0,0,23,19 457,hashoidvector,f,i,t,f,0,0,23,30
458,text_larger,f,i,t,f,0,0,25,25+25 459,text_smaller,f,i,t,f,0,0,25,25+25 460,int8in,f,i,t,f,0,0,20,2275
461,int8out,f,i,t,f,0,0,2275,20 462,int8um,f,i,t,f,0,0,20,20 463,int8pl,f,i,t,f,0,0,20,20+20
464,int8mi,f,i,t,f,0,0,20,20+20 465,int8mul,f,i,t,f,0,0,20,20+20 466,int8div,f,i,t,f,0,0,20,20+20
467,int8eq,f,i,t,f,0,0,16,20+20 468,int8ne,f,i,t,f,0,0,16,20+20 469,int8lt,f,i,t,f,0,0,16,20+20
470,int8gt,f,i,t,f,0,0,16,20+20 471,int8le,f,i,t,f,0,0,16,20+20 472,int8ge,f,i,t,f,0,0,16,20+20
474,int84eq,f,i,t,f,0,0,16,20+23 475,int84ne,f,i,t,f,0,0,16,20+23 476,int84lt,f,i,t,f,0,0,16,20+23
477,int84gt,f,i,t,f,0,0,16,20+23 478,int84le,f,i,t,f,0,0,16,20+23 479,int84ge,f,i,t,f,0,0,16,20+23
480,int4,f,i,t,f,0,0,23,20 481,int8,f,i,t,f,0,0,20,23 482,float8,f,i,t,f,0,0,701,20 483,int8,f,i,t,f,0,0,20,701
515,array_larger,f,i,t,f,0,0,2277,2277+2277 516,array_smaller,f,i,t,f,0,0,2277,2277+2277 598,abbrev,f,i,t,f,0,0,25,869
599,abbrev,f,i,t,f,0,0,25,650 605,set_masklen,f,i,t,f,0,0,869,869+23 619,oidvectorne,f,i,t,f,0,0,16,30+30
626,hash_array,f,i,t,f,0,0,23,2277 635,set_masklen,f,i,t,f,0,0,650,650+23
636,pg_indexam_has_property,f,s,t,f,0,0,16,26+25 637,pg_index_has_property,f,s,t,f,0,0,16,2205+25
638,pg_index_column_has_property,f,s,t,f,0,0,16,2205+23+25 652,float4,f,i,t,f,0,0,700,20 653,int8,f,i,t,f,0,0,20,700
655,namelt,f,i,t,f,0,0,16,19+19 656,namele,f,i,t,f,0,0,16,19+19 657,namegt,f,i,t,f,0,0,16,19+19
658,namege,f,i,t,f,0,0,16,19+19 659,namene,f,i,t,f,0,0,16,19+19 668,bpchar,f,i,t,f,0,0,1042,1042+23+16
669,varchar,f,i,t,f,0,0,1043,1043+23+16 676,pg_indexam_progress_phasename,f,i,t,f,0,0,25,26+20
677,oidvectorlt,f,i,t,f,0,0,16,30+30 678,oidvectorle,f,i,t,f,0,0,16,30+30 679,oidvectoreq,f,i,t,f,0,0,16,30+30
680,oidvectorge,f,i,t,f,0,0,16,30+30 681,oidvectorgt,f,i,t,f,0,0,16,30+30 683,network,f,i,t,f,0,0,650,869
696,netmask,f,i,t,f,0,0,869,869 697,masklen,f,i,t,f,0,0,23,869 698,broadcast,f,i,t,f,0,0,869,869
699,host,f,i,t,f,0,0,25,869 702,dist_lp,f,i,t,f,0,0,701,628+600 704,dist_ls,f,i,t,f,0,0,701,628+601
710,getpgusername,f,s,t,f,0,0,19, 711,family,f,i,t,f,0,0,23,869 714,int2,f,i,t,f,0,0,21,20
715,lo_create,f,v,t,f,0,0,26,26 716,oidlt,f,i,t,f,0,0,16,26+26 717,oidle,f,i,t,f,0,0,16,26+26
720,octet_length,f,i,t,f,0,0,23,17 721,get_byte,f,i,t,f,0,0,23,17+23 722,set_byte,f,i,t,f,0,0,17,17+23+23
723,get_bit,f,i,t,f,0,0,23,17+20 724,set_bit,f,i,t,f,0,0,17,17+20+23 725,dist_pl,f,i,t,f,0,0,701,600+628
727,dist_sl,f,i,t,f,0,0,701,601+628 728,dist_cpoly,f,i,t,f,0,0,701,718+604 729,poly_distance,f,i,t,f,0,0,701,604+604
730,text,f,i,t,f,0,0,25,869 740,text_lt,f,i,t,f,0,0,16,25+25 741,text_le,f,i,t,f,0,0,16,25+25
742,text_gt,f,i,t,f,0,0,16,25+25 743,text_ge,f,i,t,f,0,0,16,25+25 744,array_eq,f,i,t,f,0,0,16,2277+2277
745,current_user,f,s,t,f,0,0,19, 746,session_user,f,s,t,f,0,0,19, 747,array_dims,f,i,t,f,0,0,25,2277
748,array_ndims,f,i,t,f,0,0,23,2277 749,overlay,f,i,t,f,0,0,17,17+17+23+23 750,array_in,f,s,t,f,0,0,2277,2275+26+23
751,array_out,f,s,t,f,0,0,2275,2277 752,overlay,f,i,t,f,0,0,17,17+17+23 753,trunc,f,i,t,f,0,0,829,829
754,int8,f,i,t,f,0,0,20,21 764,lo_import,f,v,t,f,0,0,26,25 765,lo_export,f,v,t,f,0,0,23,26+25
766,int4inc,f,i,t,f,0,0,23,23 767,lo_import,f,v,t,f,0,0,26,25+26 768,int4larger,f,i,t,f,0,0,23,23+23
769,int4smaller,f,i,t,f,0,0,23,23+23 770,int2larger,f,i,t,f,0,0,21,21+21 771,int2smaller,f,i,t,f,0,0,21,21+21
776,hashoidvectorextended,f,i,t,f,0,0,20,30+20 777,hash_aclitem_extended,f,i,t,f,0,0,20,1033+20
778,hashmacaddrextended,f,i,t,f,0,0,20,829+20 779,hashinetextended,f,i,t,f,0,0,20,869+20
780,hash_numeric_extended,f,i,t,f,0,0,20,1700+20 782,hash_array_extended,f,i,t,f,0,0,20,2277+20
785,dist_polyc,f,i,t,f,0,0,701,604+718 810,pg_client_encoding,f,s,t,f,0,0,19, 817,current_query,f,v,f,f,0,0,25,
830,macaddr_eq,f,i,t,f,0,0,16,829+829 831,macaddr_lt,f,i,t,f,0,0,16,829+829 832,macaddr_le,f,i,t,f,0,0,16,829+829
833,macaddr_gt,f,i,t,f,0,0,16,829+829 834,macaddr_ge,f,i,t,f,0,0,16,829+829 835,macaddr_ne,f,i,t,f,0,0,16,829+829
836,macaddr_cmp,f,i,t,f,0,0,23,829+829 837,int82pl,f,i,t,f,0,0,20,20+21 838,int82mi,f,i,t,f,0,0,20,20+21
839,int82mul,f,i,t,f,0,0,20,20+21 840,int82div,f,i,t,f,0,0,20,20+21 841,int28pl,f,i,t,f,0,0,20,21+20
842,btint8cmp,f,i,t,f,0,0,23,20+20 846,cash_mul_flt4,f,i,t,f,0,0,790,790+700 847,cash_div_flt4,f,i,t,f,0,0,790,790+700
848,flt4_mul_cash,f,i,t,f,0,0,790,700+790 849,position,f,i,t,f,0,0,23,25+25 850,textlike,f,i,t,f,0,0,16,25+25
851,textnlike,f,i,t,f,0,0,16,25+25 852,int48eq,f,i,t,f,0,0,16,23+20 853,int48ne,f,i,t,f,0,0,16,23+20
854,int48lt,f,i,t,f,0,0,16,23+20 855,int48gt,f,i,t,f,0,0,16,23+20 856,int48le,f,i,t,f,0,0,16,23+20
857,int48ge,f,i,t,f,0,0,16,23+20 858,namelike,f,i,t,f,0,0,16,19+25 859,namenlike,f,i,t,f,0,0,16,19+25
860,bpchar,f,i,t,f,0,0,1042,18 861,current_database,f,s,t,f,0,0,19, 862,int4_mul_cash,f,i,t,f,0,0,790,23+790
863,int2_mul_cash,f,i,t,f,0,0,790,21+790 864,cash_mul_int4,f,i,t,f,0,0,790,790+23
865,cash_div_int4,f,i,t,f,0,0,790,790+23 866,cash_mul_int2,f,i,t,f,0,0,790,790+21
867,cash_div_int2,f,i,t,f,0,0,790,790+21 868,strpos,f,i,t,f,0,0,23,25+25 870,lower,f,i,t,f,0,0,25,25
871,upper,f,i,t,f,0,0,25,25 872,initcap,f,i,t,f,0,0,25,25 873,lpad,f,i,t,f,0,0,25,25+23+25
874,rpad,f,i,t,f,0,0,25,25+23+25 875,ltrim,f,i,t,f,0,0,25,25+25 876,rtrim,f,i,t,f,0,0,25,25+25
877,substr,f,i,t,f,0,0,25,25+23+23 878,translate,f,i,t,f,0,0,25,25+25+25 879,lpad,f,i,t,f,0,0,25,25+23
880,rpad,f,i,t,f,0,0,25,25+23 881,ltrim,f,i,t,f,0,0,25,25 882,rtrim,f,i,t,f,0,0,25,25 883,substr,f,i,t,f,0,0,25,25+23
884,btrim,f,i,t,f,0,0,25,25+25 885,btrim,f,i,t,f,0,0,25,25 886,cash_in,f,s,t,f,0,0,790,2275
887,cash_out,f,s,t,f,0,0,2275,790 888,cash_eq,f,i,t,f,0,0,16,790+790 889,cash_ne,f,i,t,f,0,0,16,790+790
890,cash_lt,f,i,t,f,0,0,16,790+790 891,cash_le,f,i,t,f,0,0,16,790+790 892,cash_gt,f,i,t,f,0,0,16,790+790
893,cash_ge,f,i,t,f,0,0,16,790+790 894,cash_pl,f,i,t,f,0,0,790,790+790 895,cash_mi,f,i,t,f,0,0,790,790+790
896,cash_mul_flt8,f,i,t,f,0,0,790,790+701 897,cash_div_flt8,f,i,t,f,0,0,790,790+701
898,cashlarger,f,i,t,f,0,0,790,790+790 899,cashsmaller,f,i,t,f,0,0,790,790+790 910,inet_in,f,i,t,f,0,0,869,2275
911,inet_out,f,i,t,f,0,0,2275,869 919,flt8_mul_cash,f,i,t,f,0,0,790,701+790 920,network_eq,f,i,t,f,0,0,16,869+869
921,network_lt,f,i,t,f,0,0,16,869+869 922,network_le,f,i,t,f,0,0,16,869+869 923,network_gt,f,i,t,f,0,0,16,869+869
924,network_ge,f,i,t,f,0,0,16,869+869 925,network_ne,f,i,t,f,0,0,16,869+869 926,network_cmp,f,i,t,f,0,0,23,869+869
927,network_sub,f,i,t,f,0,0,16,869+869 928,network_subeq,f,i,t,f,0,0,16,869+869 929,network_sup,f,i,t,f,0,0,16,869+869
930,network_supeq,f,i,t,f,0,0,16,869+869 935,cash_words,f,i,t,f,0,0,25,790 936,substring,f,i,t,f,0,0,25,25+23+23
937,substring,f,i,t,f,0,0,25,25+23 938,generate_series,f,i,t,t,0,0,1114,1114+1114+1186
939,generate_series,f,s,t,t,0,0,1184,1184+1184+1186 940,mod,f,i,t,f,0,0,21,21+21 941,mod,f,i,t,f,0,0,23,23+23
942,int28mi,f,i,t,f,0,0,20,21+20 943,int28mul,f,i,t,f,0,0,20,21+20 944,char,f,i,t,f,0,0,18,25
945,int8mod,f,i,t,f,0,0,20,20+20 946,text,f,i,t,f,0,0,25,18 947,mod,f,i,t,f,0,0,20,20+20
948,int28div,f,i,t,f,0,0,20,21+20 949,hashint8,f,i,t,f,0,0,23,20 952,lo_open,f,v,t,f,0,0,23,26+23
953,lo_close,f,v,t,f,0,0,23,23 954,loread,f,v,t,f,0,0,17,23+23 955,lowrite,f,v,t,f,0,0,23,23+17
956,lo_lseek,f,v,t,f,0,0,23,23+23+23 957,lo_creat,f,v,t,f,0,0,26,23 958,lo_tell,f,v,t,f,0,0,23,23
959,on_pl,f,i,t,f,0,0,16,600+628 960,on_sl,f,i,t,f,0,0,16,601+628 961,close_pl,f,i,t,f,0,0,600,600+628
964,lo_unlink,f,v,t,f,0,0,23,26 972,hashbpcharextended,f,i,t,f,0,0,20,1042+20 973,path_inter,f,i,t,f,0,0,16,602+602
975,area,f,i,t,f,0,0,701,603 976,width,f,i,t,f,0,0,701,603 977,height,f,i,t,f,0,0,701,603
978,box_distance,f,i,t,f,0,0,701,603+603 979,area,f,i,t,f,0,0,701,602 980,box_intersect,f,i,t,f,0,0,603,603+603
981,diagonal,f,i,t,f,0,0,601,603 982,path_n_lt,f,i,t,f,0,0,16,602+602 983,path_n_gt,f,i,t,f,0,0,16,602+602
984,path_n_eq,f,i,t,f,0,0,16,602+602 985,path_n_le,f,i,t,f,0,0,16,602+602 986,path_n_ge,f,i,t,f,0,0,16,602+602
987,path_length,f,i,t,f,0,0,701,602 988,point_ne,f,i,t,f,0,0,16,600+600 989,point_vert,f,i,t,f,0,0,16,600+600
990,point_horiz,f,i,t,f,0,0,16,600+600 991,point_distance,f,i,t,f,0,0,701,600+600 992,slope,f,i,t,f,0,0,701,600+600
993,lseg,f,i,t,f,0,0,601,600+600 994,lseg_intersect,f,i,t,f,0,0,16,601+601 995,lseg_parallel,f,i,t,f,0,0,16,601+601
996,lseg_perp,f,i,t,f,0,0,16,601+601 997,lseg_vertical,f,i,t,f,0,0,16,601 998,lseg_horizontal,f,i,t,f,0,0,16,601
999,lseg_eq,f,i,t,f,0,0,16,601+601 1004,lo_truncate,f,v,t,f,0,0,23,23+23 1026,timezone,f,i,t,f,0,0,1114,1186+1184
1031,aclitemin,f,s,t,f,0,0,1033,2275 1032,aclitemout,f,s,t,f,0,0,2275,1033 1035,aclinsert,f,i,t,f,0,0,1034,1034+1033
1036,aclremove,f,i,t,f,0,0,1034,1034+1033 1037,aclcontains,f,i,t,f,0,0,16,1034+1033
1039,getdatabaseencoding,f,s,t,f,0,0,19, 1044,bpcharin,f,i,t,f,0,0,1042,2275+26+23 1045,bpcharout,f,i,t,f,0,0,2275,1042
1046,varcharin,f,i,t,f,0,0,1043,2275+26+23 1047,varcharout,f,i,t,f,0,0,2275,1043 1048,bpchareq,f,i,t,f,0,0,16,1042+1042
1049,bpcharlt,f,i,t,f,0,0,16,1042+1042 1050,bpcharle,f,i,t,f,0,0,16,1042+1042 1051,bpchargt,f,i,t,f,0,0,16,1042+1042
1052,bpcharge,f,i,t,f,0,0,16,1042+1042 1053,bpcharne,f,i,t,f,0,0,16,1042+1042 1062,aclitemeq,f,i,t,f,0,0,16,1033+1033
1063,bpchar_larger,f,i,t,f,0,0,1042,1042+1042 1064,bpchar_smaller,f,i,t,f,0,0,1042,1042+1042
1065,pg_prepared_xact,f,v,t,t,0,0,2249, 1066,generate_series,f,i,t,t,0,0,23,23+23+23
1067,generate_series,f,i,t,t,0,0,23,23+23 1068,generate_series,f,i,t,t,0,0,20,20+20+20
1069,generate_series,f,i,t,t,0,0,20,20+20 1078,bpcharcmp,f,i,t,f,0,0,23,1042+1042 1079,regclass,f,s,t,f,0,0,2205,25
1080,hashbpchar,f,i,t,f,0,0,23,1042 1081,format_type,f,s,f,f,0,0,25,26+23 1084,date_in,f,s,t,f,0,0,1082,2275
1085,date_out,f,s,t,f,0,0,2275,1082 1086,date_eq,f,i,t,f,0,0,16,1082+1082 1087,date_lt,f,i,t,f,0,0,16,1082+1082
1088,date_le,f,i,t,f,0,0,16,1082+1082 1089,date_gt,f,i,t,f,0,0,16,1082+1082 1090,date_ge,f,i,t,f,0,0,16,1082+1082
1091,date_ne,f,i,t,f,0,0,16,1082+1082 1092,date_cmp,f,i,t,f,0,0,23,1082+1082 1102,time_lt,f,i,t,f,0,0,16,1083+1083
1103,time_le,f,i,t,f,0,0,16,1083+1083 1104,time_gt,f,i,t,f,0,0,16,1083+1083 1105,time_ge,f,i,t,f,0,0,16,1083+1083
1106,time_ne,f,i,t,f,0,0,16,1083+1083 1107,time_cmp,f,i,t,f,0,0,23,1083+1083 1136,pg_stat_get_wal,f,s,f,f,0,0,2249,
1137,pg_get_wal_replay_pause_state,f,v,t,f,0,0,25, 1138,date_larger,f,i,t,f,0,0,1082,1082+1082
1139,date_smaller,f,i,t,f,0,0,1082,1082+1082 1140,date_mi,f,i,t,f,0,0,23,1082+1082
1141,date_pli,f,i,t,f,0,0,1082,1082+23 1142,date_mii,f,i,t,f,0,0,1082,1082+23 1143,time_in,f,s,t,f,0,0,1083,2275+26+23
1144,time_out,f,i,t,f,0,0,2275,1083 1145,time_eq,f,i,t,f,0,0,16,1083+1083 1146,circle_add_pt,f,i,t,f,0,0,718,718+600
1147,circle_sub_pt,f,i,t,f,0,0,718,718+600 1148,circle_mul_pt,f,i,t,f,0,0,718,718+600
1149,circle_div_pt,f,i,t,f,0,0,718,718+600 1150,timestamptz_in,f,s,t,f,0,0,1184,2275+26+23
1151,timestamptz_out,f,s,t,f,0,0,2275,1184 1152,timestamptz_eq,f,i,t,f,0,0,16,1184+1184
1153,timestamptz_ne,f,i,t,f,0,0,16,1184+1184 1154,timestamptz_lt,f,i,t,f,0,0,16,1184+1184
1155,timestamptz_le,f,i,t,f,0,0,16,1184+1184 1156,timestamptz_ge,f,i,t,f,0,0,16,1184+1184
1157,timestamptz_gt,f,i,t,f,0,0,16,1184+1184 1158,to_timestamp,f,i,t,f,0,0,1184,701
1159,timezone,f,i,t,f,0,0,1114,25+1184 1160,interval_in,f,s,t,f,0,0,1186,2275+26+23
1161,interval_out,f,s,t,f,0,0,2275,1186 1162,interval_eq,f,i,t,f,0,0,16,1186+1186
1163,interval_ne,f,i,t,f,0,0,16,1186+1186 1164,interval_lt,f,i,t,f,0,0,16,1186+1186
1165,interval_le,f,i,t,f,0,0,16,1186+1186 1166,interval_ge,f,i,t,f,0,0,16,1186+1186
1167,interval_gt,f,i,t,f,0,0,16,1186+1186 1168,interval_um,f,i,t,f,0,0,1186,1186
1169,interval_pl,f,i,t,f,0,0,1186,1186+1186 1170,interval_mi,f,i,t,f,0,0,1186,1186+1186
1171,date_part,f,s,t,f,0,0,701,25+1184 1172,date_part,f,i,t,f,0,0,701,25+1186 1174,timestamptz,f,s,t,f,0,0,1184,1082
1175,justify_hours,f,i,t,f,0,0,1186,1186 1176,timestamptz,f,s,t,f,0,0,1184,1082+1083
1177,jsonb_path_exists_tz,f,s,t,f,0,2,16,3802+4072+3802+16 1178,date,f,s,t,f,0,0,1082,1184
1179,jsonb_path_query_tz,f,s,t,t,0,2,3802,3802+4072+3802+16
1180,jsonb_path_query_array_tz,f,s,t,f,0,2,3802,3802+4072+3802+16 1181,age,f,s,t,f,0,0,23,28
1188,timestamptz_mi,f,i,t,f,0,0,1186,1184+1184 1189,timestamptz_pl_interval,f,s,t,f,0,0,1184,1184+1186
1190,timestamptz_mi_interval,f,s,t,f,0,0,1184,1184+1186 1191,generate_subscripts,f,i,t,t,0,0,23,2277+23+16
1192,generate_subscripts,f,i,t,t,0,0,23,2277+23 1193,array_fill,f,i,f,f,0,0,2277,2283+1007
1194,log10,f,i,t,f,0,0,701,701 1195,timestamptz_smaller,f,i,t,f,0,0,1184,1184+1184
1196,timestamptz_larger,f,i,t,f,0,0,1184,1184+1184 1197,interval_smaller,f,i,t,f,0,0,1186,1186+1186
1198,interval_larger,f,i,t,f,0,0,1186,1186+1186 1199,age,f,i,t,f,0,0,1186,1184+1184
1200,interval,f,i,t,f,0,0,1186,1186+23 1215,obj_description,f,s,t,f,0,0,25,26+19
1216,col_description,f,s,t,f,0,0,25,26+23 1217,date_trunc,f,s,t,f,0,0,1184,25+1184
1218,date_trunc,f,i,t,f,0,0,1186,25+1186 1219,int8inc,f,i,t,f,0,0,20,20 1230,int8abs,f,i,t,f,0,0,20,20
1236,int8larger,f,i,t,f,0,0,20,20+20 1237,int8smaller,f,i,t,f,0,0,20,20+20 1238,texticregexeq,f,i,t,f,0,0,16,25+25
1239,texticregexne,f,i,t,f,0,0,16,25+25 1240,nameicregexeq,f,i,t,f,0,0,16,19+25 1241,nameicregexne,f,i,t,f,0,0,16,19+25
1242,boolin,f,i,t,f,0,0,16,2275 1243,boolout,f,i,t,f,0,0,2275,16 1244,byteain,f,i,t,f,0,0,17,2275
1245,charin,f,i,t,f,0,0,18,2275 1246,charlt,f,i,t,f,0,0,16,18+18 1250,unique_key_recheck,f,v,t,f,0,0,2279,
1251,int4abs,f,i,t,f,0,0,23,23 1252,nameregexne,f,i,t,f,0,0,16,19+25 1253,int2abs,f,i,t,f,0,0,21,21
1254,textregexeq,f,i,t,f,0,0,16,25+25 1256,textregexne,f,i,t,f,0,0,16,25+25 1257,textlen,f,i,t,f,0,0,23,25
1258,textcat,f,i,t,f,0,0,25,25+25 1264,pg_char_to_encoding,f,s,t,f,0,0,23,19 1267,cidr_in,f,i,t,f,0,0,650,2275
1268,parse_ident,f,i,t,f,0,1,1009,25+16 1269,pg_column_size,f,s,t,f,0,0,23,2276
1271,overlaps,f,i,f,f,0,0,16,1266+1266+1266+1266 1272,datetime_pl,f,i,t,f,0,0,1114,1082+1083
1273,date_part,f,i,t,f,0,0,701,25+1266 1274,int84pl,f,i,t,f,0,0,20,20+23 1275,int84mi,f,i,t,f,0,0,20,20+23
1276,int84mul,f,i,t,f,0,0,20,20+23 1277,int84div,f,i,t,f,0,0,20,20+23 1278,int48pl,f,i,t,f,0,0,20,23+20
1279,int48mi,f,i,t,f,0,0,20,23+20 1280,int48mul,f,i,t,f,0,0,20,23+20 1281,int48div,f,i,t,f,0,0,20,23+20
1282,quote_ident,f,i,t,f,0,0,25,25 1283,quote_literal,f,i,t,f,0,0,25,25 1284,date_trunc,f,s,t,f,0,0,1184,25+1184+25
1285,quote_literal,f,s,t,f,0,0,25,2283 1286,array_fill,f,i,f,f,0,0,2277,2283+1007+1007 1287,oid,f,i,t,f,0,0,26,20
1288,int8,f,i,t,f,0,0,20,26 1289,quote_nullable,f,i,f,f,0,0,25,25 1290,quote_nullable,f,s,f,f,0,0,25,2283
1291,suppress_redundant_updates_trigger,f,v,t,f,0,0,2279, 1293,unnest,f,i,t,t,0,0,3831,4537
1295,justify_days,f,i,t,f,0,0,1186,1186 1296,timedate_pl,f,i,t,f,0,0,1114,1083+1082
1297,datetimetz_pl,f,i,t,f,0,0,1184,1082+1266 1298,timetzdate_pl,f,i,t,f,0,0,1184,1266+1082 1299,now,f,s,t,f,0,0,1184,
1304,overlaps,f,i,f,f,0,0,16,1184+1184+1184+1184 1305,overlaps,f,s,f,f,0,0,16,1184+1186+1184+1186
1306,overlaps,f,s,f,f,0,0,16,1184+1184+1184+1186 1307,overlaps,f,s,f,f,0,0,16,1184+1186+1184+1184
1308,overlaps,f,i,f,f,0,0,16,1083+1083+1083+1083 1309,overlaps,f,i,f,f,0,0,16,1083+1186+1083+1186
1310,overlaps,f,i,f,f,0,0,16,1083+1083+1083+1186 1311,overlaps,f,i,f,f,0,0,16,1083+1186+1083+1083
1312,timestamp_in,f,s,t,f,0,0,1114,2275+26+23 1313,timestamp_out,f,s,t,f,0,0,2275,1114
1314,timestamptz_cmp,f,i,t,f,0,0,23,1184+1184 1315,interval_cmp,f,i,t,f,0,0,23,1186+1186 1316,time,f,i,t,f,0,0,1083,1114
1317,length,f,i,t,f,0,0,23,25 1318,length,f,i,t,f,0,0,23,1042 1319,xideqint4,f,i,t,f,0,0,16,28+23
1326,interval_div,f,i,t,f,0,0,1186,1186+701 1339,dlog10,f,i,t,f,0,0,701,701 1340,log,f,i,t,f,0,0,701,701
1341,ln,f,i,t,f,0,0,701,701 1342,round,f,i,t,f,0,0,701,701 1343,trunc,f,i,t,f,0,0,701,701 1344,sqrt,f,i,t,f,0,0,701,701
1345,cbrt,f,i,t,f,0,0,701,701 1346,pow,f,i,t,f,0,0,701,701+701 1347,exp,f,i,t,f,0,0,701,701
1348,obj_description,f,s,t,f,0,0,25,26 1349,oidvectortypes,f,s,t,f,0,0,25,30 1350,timetz_in,f,s,t,f,0,0,1266,2275+26+23
1351,timetz_out,f,i,t,f,0,0,2275,1266 1352,timetz_eq,f,i,t,f,0,0,16,1266+1266 1353,timetz_ne,f,i,t,f,0,0,16,1266+1266
1354,timetz_lt,f,i,t,f,0,0,16,1266+1266 1355,timetz_le,f,i,t,f,0,0,16,1266+1266 1356,timetz_ge,f,i,t,f,0,0,16,1266+1266
1357,timetz_gt,f,i,t,f,0,0,16,1266+1266 1358,timetz_cmp,f,i,t,f,0,0,23,1266+1266
1359,timestamptz,f,i,t,f,0,0,1184,1082+1266 1362,hostmask,f,i,t,f,0,0,869,869
1365,makeaclitem,f,i,t,f,0,0,1033,26+26+25+16 1367,character_length,f,i,t,f,0,0,23,1042
1368,power,f,i,t,f,0,0,701,701+701 1369,character_length,f,i,t,f,0,0,23,25 1370,interval,f,i,t,f,0,0,1186,1083
1371,pg_lock_status,f,v,t,t,0,0,2249, 1372,char_length,f,i,t,f,0,0,23,1042 1373,isfinite,f,i,t,f,0,0,16,1082
1374,octet_length,f,i,t,f,0,0,23,25 1375,octet_length,f,i,t,f,0,0,23,1042 1376,factorial,f,i,t,f,0,0,1700,20
1377,time_larger,f,i,t,f,0,0,1083,1083+1083 1378,time_smaller,f,i,t,f,0,0,1083,1083+1083
1379,timetz_larger,f,i,t,f,0,0,1266,1266+1266 1380,timetz_smaller,f,i,t,f,0,0,1266,1266+1266
1381,char_length,f,i,t,f,0,0,23,25 1384,date_part,f,i,t,f,0,0,701,25+1082 1385,date_part,f,i,t,f,0,0,701,25+1083
1386,age,f,s,t,f,0,0,1186,1184 1387,pg_get_constraintdef,f,s,t,f,0,0,25,26 1388,timetz,f,s,t,f,0,0,1266,1184
1389,isfinite,f,i,t,f,0,0,16,1184 1390,isfinite,f,i,t,f,0,0,16,1186 1391,pg_stat_get_backend_start,f,s,t,f,0,0,1184,23
1392,pg_stat_get_backend_client_addr,f,s,t,f,0,0,869,23 1393,pg_stat_get_backend_client_port,f,s,t,f,0,0,23,23
1394,abs,f,i,t,f,0,0,700,700 1395,abs,f,i,t,f,0,0,701,701 1396,abs,f,i,t,f,0,0,20,20 1397,abs,f,i,t,f,0,0,23,23
1398,abs,f,i,t,f,0,0,21,21 1400,name,f,i,t,f,0,0,19,1043 1401,varchar,f,i,t,f,0,0,1043,19
1402,current_schema,f,s,t,f,0,0,19, 1403,current_schemas,f,s,t,f,0,0,1003,16 1404,overlay,f,i,t,f,0,0,25,25+25+23+23
1405,overlay,f,i,t,f,0,0,25,25+25+23 1406,isvertical,f,i,t,f,0,0,16,600+600 1407,ishorizontal,f,i,t,f,0,0,16,600+600
1408,isparallel,f,i,t,f,0,0,16,601+601 1409,isperp,f,i,t,f,0,0,16,601+601 1410,isvertical,f,i,t,f,0,0,16,601
1411,ishorizontal,f,i,t,f,0,0,16,601 1412,isparallel,f,i,t,f,0,0,16,628+628 1413,isperp,f,i,t,f,0,0,16,628+628
1414,isvertical,f,i,t,f,0,0,16,628 1415,ishorizontal,f,i,t,f,0,0,16,628 1416,point,f,i,t,f,0,0,600,718
1419,time,f,i,t,f,0,0,1083,1186 1421,box,f,i,t,f,0,0,603,600+600 1422,box_add,f,i,t,f,0,0,603,603+600
1423,box_sub,f,i,t,f,0,0,603,603+600 1424,box_mul,f,i,t,f,0,0,603,603+600 1425,box_div,f,i,t,f,0,0,603,603+600
1426,path_contain_pt,f,i,t,f,0,0,16,602+600 1427,cidr_out,f,i,t,f,0,0,2275,650
1428,poly_contain_pt,f,i,t,f,0,0,16,604+600 1429,pt_contained_poly,f,i,t,f,0,0,16,600+604
1430,isclosed,f,i,t,f,0,0,16,602 1431,isopen,f,i,t,f,0,0,16,602 1432,path_npoints,f,i,t,f,0,0,23,602
1433,pclose,f,i,t,f,0,0,602,602 1434,popen,f,i,t,f,0,0,602,602 1435,path_add,f,i,t,f,0,0,602,602+602
1436,path_add_pt,f,i,t,f,0,0,602,602+600 1437,path_sub_pt,f,i,t,f,0,0,602,602+600
1438,path_mul_pt,f,i,t,f,0,0,602,602+600 1439,path_div_pt,f,i,t,f,0,0,602,602+600 1440,point,f,i,t,f,0,0,600,701+701
1441,point_add,f,i,t,f,0,0,600,600+600 1442,point_sub,f,i,t,f,0,0,600,600+600 1443,point_mul,f,i,t,f,0,0,600,600+600
1444,point_div,f,i,t,f,0,0,600,600+600 1445,poly_npoints,f,i,t,f,0,0,23,604 1446,box,f,i,t,f,0,0,603,604
1447,path,f,i,t,f,0,0,602,604 1448,polygon,f,i,t,f,0,0,604,603 1449,polygon,f,i,t,f,0,0,604,602
1450,circle_in,f,i,t,f,0,0,718,2275 1451,circle_out,f,i,t,f,0,0,2275,718 1452,circle_same,f,i,t,f,0,0,16,718+718
1453,circle_contain,f,i,t,f,0,0,16,718+718 1454,circle_left,f,i,t,f,0,0,16,718+718
1455,circle_overleft,f,i,t,f,0,0,16,718+718 1456,circle_overright,f,i,t,f,0,0,16,718+718
1457,circle_right,f,i,t,f,0,0,16,718+718 1458,circle_contained,f,i,t,f,0,0,16,718+718
1459,circle_overlap,f,i,t,f,0,0,16,718+718 1460,circle_below,f,i,t,f,0,0,16,718+718
1461,circle_above,f,i,t,f,0,0,16,718+718 1462,circle_eq,f,i,t,f,0,0,16,718+718 1463,circle_ne,f,i,t,f,0,0,16,718+718
1464,circle_lt,f,i,t,f,0,0,16,718+718 1465,circle_gt,f,i,t,f,0,0,16,718+718 1466,circle_le,f,i,t,f,0,0,16,718+718
1467,circle_ge,f,i,t,f,0,0,16,718+718 1468,area,f,i,t,f,0,0,701,718 1469,diameter,f,i,t,f,0,0,701,718
1470,radius,f,i,t,f,0,0,701,718 1471,circle_distance,f,i,t,f,0,0,701,718+718 1472,circle_center,f,i,t,f,0,0,600,718
1473,circle,f,i,t,f,0,0,718,600+701 1474,circle,f,i,t,f,0,0,718,604 1475,polygon,f,i,t,f,0,0,604,23+718
1476,dist_pc,f,i,t,f,0,0,701,600+718 1477,circle_contain_pt,f,i,t,f,0,0,16,718+600
1478,pt_contained_circle,f,i,t,f,0,0,16,600+718 1479,circle,f,i,t,f,0,0,718,603 1480,box,f,i,t,f,0,0,603,718
1481,log10,f,i,t,f,0,0,1700,1700 1482,lseg_ne,f,i,t,f,0,0,16,601+601 1483,lseg_lt,f,i,t,f,0,0,16,601+601
1484,lseg_le,f,i,t,f,0,0,16,601+601 1485,lseg_gt,f,i,t,f,0,0,16,601+601 1486,lseg_ge,f,i,t,f,0,0,16,601+601
1487,lseg_length,f,i,t,f,0,0,701,601 1488,close_ls,f,i,t,f,0,0,600,628+601 1489,close_lseg,f,i,t,f,0,0,600,601+601
1490,line_in,f,i,t,f,0,0,628,2275 1491,line_out,f,i,t,f,0,0,2275,628 1492,line_eq,f,i,t,f,0,0,16,628+628
1493,line,f,i,t,f,0,0,628,600+600 1494,line_interpt,f,i,t,f,0,0,600,628+628 1495,line_intersect,f,i,t,f,0,0,16,628+628
1496,line_parallel,f,i,t,f,0,0,16,628+628 1497,line_perp,f,i,t,f,0,0,16,628+628 1498,line_vertical,f,i,t,f,0,0,16,628
1499,line_horizontal,f,i,t,f,0,0,16,628 1530,length,f,i,t,f,0,0,701,601 1531,length,f,i,t,f,0,0,701,602
1532,point,f,i,t,f,0,0,600,601 1534,point,f,i,t,f,0,0,600,603 1540,point,f,i,t,f,0,0,600,604
1541,lseg,f,i,t,f,0,0,601,603 1542,center,f,i,t,f,0,0,600,603 1543,center,f,i,t,f,0,0,600,718
1544,polygon,f,i,t,f,0,0,604,718 1545,npoints,f,i,t,f,0,0,23,602 1556,npoints,f,i,t,f,0,0,23,604
1569,like,f,i,t,f,0,0,16,25+25 1570,notlike,f,i,t,f,0,0,16,25+25 1571,like,f,i,t,f,0,0,16,19+25
1572,notlike,f,i,t,f,0,0,16,19+25 1573,pg_get_ruledef,f,s,t,f,0,0,25,26 1574,nextval,f,v,t,f,0,0,20,2205
1575,currval,f,v,t,f,0,0,20,2205 1576,setval,f,v,t,f,0,0,20,2205+20 1597,pg_encoding_to_char,f,s,t,f,0,0,19,23
1598,random,f,v,t,f,0,0,701, 1599,setseed,f,v,t,f,0,0,2278,701 1600,asin,f,i,t,f,0,0,701,701
1601,acos,f,i,t,f,0,0,701,701 1602,atan,f,i,t,f,0,0,701,701 1603,atan2,f,i,t,f,0,0,701,701+701
1604,sin,f,i,t,f,0,0,701,701 1605,cos,f,i,t,f,0,0,701,701 1606,tan,f,i,t,f,0,0,701,701 1607,cot,f,i,t,f,0,0,701,701
1608,degrees,f,i,t,f,0,0,701,701 1609,radians,f,i,t,f,0,0,701,701 1610,pi,f,i,t,f,0,0,701,
1618,interval_mul,f,i,t,f,0,0,1186,1186+701 1619,pg_typeof,f,s,f,f,0,0,2206,2276 1620,ascii,f,i,t,f,0,0,23,25
1621,chr,f,i,t,f,0,0,25,23 1622,repeat,f,i,t,f,0,0,25,25+23 1623,similar_escape,f,i,f,f,0,0,25,25+25
1624,mul_d_interval,f,i,t,f,0,0,1186,701+1186 1631,bpcharlike,f,i,t,f,0,0,16,1042+25
1632,bpcharnlike,f,i,t,f,0,0,16,1042+25 1633,texticlike,f,i,t,f,0,0,16,25+25 1634,texticnlike,f,i,t,f,0,0,16,25+25
1635,nameiclike,f,i,t,f,0,0,16,19+25 1636,nameicnlike,f,i,t,f,0,0,16,19+25 1637,like_escape,f,i,t,f,0,0,25,25+25
1638,oidgt,f,i,t,f,0,0,16,26+26 1639,oidge,f,i,t,f,0,0,16,26+26 1640,pg_get_viewdef,f,s,t,f,0,0,25,25
1641,pg_get_viewdef,f,s,t,f,0,0,25,26 1642,pg_get_userbyid,f,s,t,f,0,0,19,26 1643,pg_get_indexdef,f,s,t,f,0,0,25,26
1644,RI_FKey_check_ins,f,v,t,f,0,0,2279, 1645,RI_FKey_check_upd,f,v,t,f,0,0,2279,
1646,RI_FKey_cascade_del,f,v,t,f,0,0,2279, 1647,RI_FKey_cascade_upd,f,v,t,f,0,0,2279,
1648,RI_FKey_restrict_del,f,v,t,f,0,0,2279, 1649,RI_FKey_restrict_upd,f,v,t,f,0,0,2279,
1650,RI_FKey_setnull_del,f,v,t,f,0,0,2279, 1651,RI_FKey_setnull_upd,f,v,t,f,0,0,2279,
1652,RI_FKey_setdefault_del,f,v,t,f,0,0,2279, 1653,RI_FKey_setdefault_upd,f,v,t,f,0,0,2279,
1654,RI_FKey_noaction_del,f,v,t,f,0,0,2279, 1655,RI_FKey_noaction_upd,f,v,t,f,0,0,2279,
1656,bpcharicregexeq,f,i,t,f,0,0,16,1042+25 1657,bpcharicregexne,f,i,t,f,0,0,16,1042+25
1658,bpcharregexeq,f,i,t,f,0,0,16,1042+25 1659,bpcharregexne,f,i,t,f,0,0,16,1042+25
1660,bpchariclike,f,i,t,f,0,0,16,1042+25 1661,bpcharicnlike,f,i,t,f,0,0,16,1042+25
1662,pg_get_triggerdef,f,s,t,f,0,0,25,26 1665,pg_get_serial_sequence,f,s,t,f,0,0,25,25+25
1686,pg_get_keywords,f,s,t,t,0,0,2249, 1688,time_hash,f,i,t,f,0,0,23,1083 1689,aclexplode,f,s,t,t,0,0,2249,1034
1690,time_mi_time,f,i,t,f,0,0,1186,1083+1083 1691,boolle,f,i,t,f,0,0,16,16+16 1692,boolge,f,i,t,f,0,0,16,16+16
1693,btboolcmp,f,i,t,f,0,0,23,16+16 1696,timetz_hash,f,i,t,f,0,0,23,1266 1697,interval_hash,f,i,t,f,0,0,23,1186
1701,numeric_in,f,i,t,f,0,0,1700,2275+26+23 1702,numeric_out,f,i,t,f,0,0,2275,1700 1703,numeric,f,i,t,f,0,0,1700,1700+23
1704,numeric_abs,f,i,t,f,0,0,1700,1700 1705,abs,f,i,t,f,0,0,1700,1700 1706,sign,f,i,t,f,0,0,1700,1700
1707,round,f,i,t,f,0,0,1700,1700+23 1708,round,f,i,t,f,0,0,1700,1700 1709,trunc,f,i,t,f,0,0,1700,1700+23
1710,trunc,f,i,t,f,0,0,1700,1700 1711,ceil,f,i,t,f,0,0,1700,1700 1712,floor,f,i,t,f,0,0,1700,1700
1713,length,f,s,t,f,0,0,23,17+19 1714,convert_from,f,s,t,f,0,0,25,17+19 1715,cidr,f,i,t,f,0,0,650,869
1716,pg_get_expr,f,s,t,f,0,0,25,194+26 1717,convert_to,f,s,t,f,0,0,17,25+19 1718,numeric_eq,f,i,t,f,0,0,16,1700+1700
1719,numeric_ne,f,i,t,f,0,0,16,1700+1700 1720,numeric_gt,f,i,t,f,0,0,16,1700+1700
1721,numeric_ge,f,i,t,f,0,0,16,1700+1700 1722,numeric_lt,f,i,t,f,0,0,16,1700+1700
1723,numeric_le,f,i,t,f,0,0,16,1700+1700 1724,numeric_add,f,i,t,f,0,0,1700,1700+1700
1725,numeric_sub,f,i,t,f,0,0,1700,1700+1700 1726,numeric_mul,f,i,t,f,0,0,1700,1700+1700
1727,numeric_div,f,i,t,f,0,0,1700,1700+1700 1728,mod,f,i,t,f,0,0,1700,1700+1700
1729,numeric_mod,f,i,t,f,0,0,1700,1700+1700 1730,sqrt,f,i,t,f,0,0,1700,1700 1731,numeric_sqrt,f,i,t,f,0,0,1700,1700
1732,exp,f,i,t,f,0,0,1700,1700 1733,numeric_exp,f,i,t,f,0,0,1700,1700 1734,ln,f,i,t,f,0,0,1700,1700
1735,numeric_ln,f,i,t,f,0,0,1700,1700 1736,log,f,i,t,f,0,0,1700,1700+1700 1737,numeric_log,f,i,t,f,0,0,1700,1700+1700
1738,pow,f,i,t,f,0,0,1700,1700+1700 1739,numeric_power,f,i,t,f,0,0,1700,1700+1700 1740,numeric,f,i,t,f,0,0,1700,23
1741,log,f,i,t,f,0,0,1700,1700 1742,numeric,f,i,t,f,0,0,1700,700 1743,numeric,f,i,t,f,0,0,1700,701
1744,int4,f,i,t,f,0,0,23,1700 1745,float4,f,i,t,f,0,0,700,1700 1746,float8,f,i,t,f,0,0,701,1700
1747,time_pl_interval,f,i,t,f,0,0,1083,1083+1186 1748,time_mi_interval,f,i,t,f,0,0,1083,1083+1186
1749,timetz_pl_interval,f,i,t,f,0,0,1266,1266+1186 1750,timetz_mi_interval,f,i,t,f,0,0,1266,1266+1186
1764,numeric_inc,f,i,t,f,0,0,1700,1700 1765,setval,f,v,t,f,0,0,20,2205+20+16
1766,numeric_smaller,f,i,t,f,0,0,1700,1700+1700 1767,numeric_larger,f,i,t,f,0,0,1700,1700+1700
1768,to_char,f,s,t,f,0,0,25,1186+25 1769,numeric_cmp,f,i,t,f,0,0,23,1700+1700 1770,to_char,f,s,t,f,0,0,25,1184+25
1771,numeric_uminus,f,i,t,f,0,0,1700,1700 1772,to_char,f,s,t,f,0,0,25,1700+25 1773,to_char,f,s,t,f,0,0,25,23+25
1774,to_char,f,s,t,f,0,0,25,20+25 1775,to_char,f,s,t,f,0,0,25,700+25 1776,to_char,f,s,t,f,0,0,25,701+25
1777,to_number,f,s,t,f,0,0,1700,25+25 1778,to_timestamp,f,s,t,f,0,0,1184,25+25 1779,int8,f,i,t,f,0,0,20,1700
1780,to_date,f,s,t,f,0,0,1082,25+25 1781,numeric,f,i,t,f,0,0,1700,20 1782,numeric,f,i,t,f,0,0,1700,21
1783,int2,f,i,t,f,0,0,21,1700 1798,oidin,f,i,t,f,0,0,26,2275 1799,oidout,f,i,t,f,0,0,2275,26
1810,bit_length,f,i,t,f,0,0,23,17 1811,bit_length,f,i,t,f,0,0,23,25 1813,convert,f,s,t,f,0,0,17,17+19+19
1830,float8_avg,f,i,t,f,0,0,701,1022 1831,float8_var_samp,f,i,t,f,0,0,701,1022
1832,float8_stddev_samp,f,i,t,f,0,0,701,1022 1840,int2_sum,f,i,f,f,0,0,20,20+21 1841,int4_sum,f,i,f,f,0,0,20,20+23
1842,int8_sum,f,i,f,f,0,0,1700,1700+20 1843,interval_accum,f,i,t,f,0,0,1187,1187+1186
1844,interval_avg,f,i,t,f,0,0,1186,1187 1845,to_ascii,f,i,t,f,0,0,25,25 1846,to_ascii,f,i,t,f,0,0,25,25+23
1847,to_ascii,f,i,t,f,0,0,25,25+19 1848,interval_pl_time,f,i,t,f,0,0,1083,1186+1083 1850,int28eq,f,i,t,f,0,0,16,21+20
1851,int28ne,f,i,t,f,0,0,16,21+20 1852,int28lt,f,i,t,f,0,0,16,21+20 1853,int28gt,f,i,t,f,0,0,16,21+20
1854,int28le,f,i,t,f,0,0,16,21+20 1855,int28ge,f,i,t,f,0,0,16,21+20 1856,int82eq,f,i,t,f,0,0,16,20+21
1857,int82ne,f,i,t,f,0,0,16,20+21 1858,int82lt,f,i,t,f,0,0,16,20+21 1859,int82gt,f,i,t,f,0,0,16,20+21
1860,int82le,f,i,t,f,0,0,16,20+21 1861,int82ge,f,i,t,f,0,0,16,20+21 1892,int2and,f,i,t,f,0,0,21,21+21
1893,int2or,f,i,t,f,0,0,21,21+21 1894,int2xor,f,i,t,f,0,0,21,21+21 1895,int2not,f,i,t,f,0,0,21,21
1896,int2shl,f,i,t,f,0,0,21,21+23 1897,int2shr,f,i,t,f,0,0,21,21+23 1898,int4and,f,i,t,f,0,0,23,23+23
1899,int4or,f,i,t,f,0,0,23,23+23 1900,int4xor,f,i,t,f,0,0,23,23+23 1901,int4not,f,i,t,f,0,0,23,23
1902,int4shl,f,i,t,f,0,0,23,23+23 1903,int4shr,f,i,t,f,0,0,23,23+23 1904,int8and,f,i,t,f,0,0,20,20+20
1905,int8or,f,i,t,f,0,0,20,20+20 1906,int8xor,f,i,t,f,0,0,20,20+20 1907,int8not,f,i,t,f,0,0,20,20
1908,int8shl,f,i,t,f,0,0,20,20+23 1909,int8shr,f,i,t,f,0,0,20,20+23 1910,int8up,f,i,t,f,0,0,20,20
1911,int2up,f,i,t,f,0,0,21,21 1912,int4up,f,i,t,f,0,0,23,23 1913,float4up,f,i,t,f,0,0,700,700
1914,float8up,f,i,t,f,0,0,701,701 1915,numeric_uplus,f,i,t,f,0,0,1700,1700
1922,has_table_privilege,f,s,t,f,0,0,16,19+25+25 1923,has_table_privilege,f,s,t,f,0,0,16,19+26+25
1924,has_table_privilege,f,s,t,f,0,0,16,26+25+25 1925,has_table_privilege,f,s,t,f,0,0,16,26+26+25
1926,has_table_privilege,f,s,t,f,0,0,16,25+25 1927,has_table_privilege,f,s,t,f,0,0,16,26+25
1928,pg_stat_get_numscans,f,s,t,f,0,0,20,26 1929,pg_stat_get_tuples_returned,f,s,t,f,0,0,20,26
1930,pg_stat_get_tuples_fetched,f,s,t,f,0,0,20,26 1931,pg_stat_get_tuples_inserted,f,s,t,f,0,0,20,26
1932,pg_stat_get_tuples_updated,f,s,t,f,0,0,20,26 1933,pg_stat_get_tuples_deleted,f,s,t,f,0,0,20,26
1934,pg_stat_get_blocks_fetched,f,s,t,f,0,0,20,26 1935,pg_stat_get_blocks_hit,f,s,t,f,0,0,20,26
1936,pg_stat_get_backend_idset,f,s,t,t,0,0,23, 1937,pg_stat_get_backend_pid,f,s,t,f,0,0,23,23
1938,pg_stat_get_backend_dbid,f,s,t,f,0,0,26,23 1939,pg_stat_get_backend_userid,f,s,t,f,0,0,26,23
1940,pg_stat_get_backend_activity,f,s,t,f,0,0,25,23 1941,pg_stat_get_db_numbackends,f,s,t,f,0,0,23,26
1942,pg_stat_get_db_xact_commit,f,s,t,f,0,0,20,26 1943,pg_stat_get_db_xact_rollback,f,s,t,f,0,0,20,26
1944,pg_stat_get_db_blocks_fetched,f,s,t,f,0,0,20,26 1945,pg_stat_get_db_blocks_hit,f,s,t,f,0,0,20,26
1946,encode,f,i,t,f,0,0,25,17+25 1947,decode,f,i,t,f,0,0,17,25+25 1948,byteaeq,f,i,t,f,0,0,16,17+17
1949,bytealt,f,i,t,f,0,0,16,17+17 1950,byteale,f,i,t,f,0,0,16,17+17 1951,byteagt,f,i,t,f,0,0,16,17+17
1952,byteage,f,i,t,f,0,0,16,17+17 1953,byteane,f,i,t,f,0,0,16,17+17 1954,byteacmp,f,i,t,f,0,0,23,17+17
1961,timestamp,f,i,t,f,0,0,1114,1114+23 1962,int2_avg_accum,f,i,t,f,0,0,1016,1016+21
1963,int4_avg_accum,f,i,t,f,0,0,1016,1016+23 1964,int8_avg,f,i,t,f,0,0,1700,1016 1965,oidlarger,f,i,t,f,0,0,26,26+26
1966,oidsmaller,f,i,t,f,0,0,26,26+26 1967,timestamptz,f,i,t,f,0,0,1184,1184+23 1968,time,f,i,t,f,0,0,1083,1083+23
1969,timetz,f,i,t,f,0,0,1266,1266+23 1972,pg_stat_get_tuples_hot_updated,f,s,t,f,0,0,20,26
1973,div,f,i,t,f,0,0,1700,1700+1700 1980,numeric_div_trunc,f,i,t,f,0,0,1700,1700+1700
1986,similar_to_escape,f,i,t,f,0,0,25,25+25 1987,similar_to_escape,f,i,t,f,0,0,25,25
1993,shobj_description,f,s,t,f,0,0,25,26+19 2003,textanycat,f,s,t,f,0,0,25,25+2776
2004,anytextcat,f,s,t,f,0,0,25,2776+25 2005,bytealike,f,i,t,f,0,0,16,17+17 2006,byteanlike,f,i,t,f,0,0,16,17+17
2007,like,f,i,t,f,0,0,16,17+17 2008,notlike,f,i,t,f,0,0,16,17+17 2009,like_escape,f,i,t,f,0,0,17,17+17
2010,length,f,i,t,f,0,0,23,17 2011,byteacat,f,i,t,f,0,0,17,17+17 2012,substring,f,i,t,f,0,0,17,17+23+23
2013,substring,f,i,t,f,0,0,17,17+23 2014,position,f,i,t,f,0,0,23,17+17 2015,btrim,f,i,t,f,0,0,17,17+17
2019,time,f,s,t,f,0,0,1083,1184 2020,date_trunc,f,i,t,f,0,0,1114,25+1114 2021,date_part,f,i,t,f,0,0,701,25+1114
2022,pg_stat_get_activity,f,s,f,t,0,0,2249,23 2023,jsonb_path_query_first_tz,f,s,t,f,0,2,3802,3802+4072+3802+16
2024,timestamp,f,i,t,f,0,0,1114,1082 2025,timestamp,f,i,t,f,0,0,1114,1082+1083 2026,pg_backend_pid,f,s,t,f,0,0,23,
2027,timestamp,f,s,t,f,0,0,1114,1184 2028,timestamptz,f,s,t,f,0,0,1184,1114 2029,date,f,i,t,f,0,0,1082,1114
2030,jsonb_path_match_tz,f,s,t,f,0,2,16,3802+4072+3802+16 2031,timestamp_mi,f,i,t,f,0,0,1186,1114+1114
2032,timestamp_pl_interval,f,i,t,f,0,0,1114,1114+1186 2033,timestamp_mi_interval,f,i,t,f,0,0,1114,1114+1186
2034,pg_conf_load_time,f,s,t,f,0,0,1184, 2035,timestamp_smaller,f,i,t,f,0,0,1114,1114+1114
2036,timestamp_larger,f,i,t,f,0,0,1114,1114+1114 2037,timezone,f,s,t,f,0,0,1266,25+1266
2038,timezone,f,i,t,f,0,0,1266,1186+1266 2039,timestamp_hash,f,i,t,f,0,0,23,1114
2041,overlaps,f,i,f,f,0,0,16,1114+1114+1114+1114 2042,overlaps,f,i,f,f,0,0,16,1114+1186+1114+1186
2043,overlaps,f,i,f,f,0,0,16,1114+1114+1114+1186 2044,overlaps,f,i,f,f,0,0,16,1114+1186+1114+1114
2045,timestamp_cmp,f,i,t,f,0,0,23,1114+1114 2046,time,f,i,t,f,0,0,1083,1266 2047,timetz,f,s,t,f,0,0,1266,1083
2048,isfinite,f,i,t,f,0,0,16,1114 2049,to_char,f,s,t,f,0,0,25,1114+25 2050,max,a,i,f,f,0,0,2277,2277
2051,min,a,i,f,f,0,0,2277,2277 2052,timestamp_eq,f,i,t,f,0,0,16,1114+1114 2053,timestamp_ne,f,i,t,f,0,0,16,1114+1114
2054,timestamp_lt,f,i,t,f,0,0,16,1114+1114 2055,timestamp_le,f,i,t,f,0,0,16,1114+1114
2056,timestamp_ge,f,i,t,f,0,0,16,1114+1114 2057,timestamp_gt,f,i,t,f,0,0,16,1114+1114
2058,age,f,i,t,f,0,0,1186,1114+1114 2059,age,f,s,t,f,0,0,1186,1114 2069,timezone,f,i,t,f,0,0,1184,25+1114
2070,timezone,f,i,t,f,0,0,1184,1186+1114 2071,date_pl_interval,f,i,t,f,0,0,1114,1082+1186
2072,date_mi_interval,f,i,t,f,0,0,1114,1082+1186 2073,substring,f,i,t,f,0,0,25,25+25
2074,substring,f,i,t,f,0,0,25,25+25+25 2077,current_setting,f,s,t,f,0,0,25,25 2078,set_config,f,v,f,f,0,0,25,25+25+16
2079,pg_table_is_visible,f,s,t,f,0,0,16,26 2080,pg_type_is_visible,f,s,t,f,0,0,16,26
2081,pg_function_is_visible,f,s,t,f,0,0,16,26 2082,pg_operator_is_visible,f,s,t,f,0,0,16,26
2083,pg_opclass_is_visible,f,s,t,f,0,0,16,26 2084,pg_show_all_settings,f,s,t,t,0,0,2249,
2085,substr,f,i,t,f,0,0,17,17+23+23 2086,substr,f,i,t,f,0,0,17,17+23 2087,replace,f,i,t,f,0,0,25,25+25+25
2088,split_part,f,i,t,f,0,0,25,25+25+23 2089,to_hex,f,i,t,f,0,0,25,23 2090,to_hex,f,i,t,f,0,0,25,20
2091,array_lower,f,i,t,f,0,0,23,2277+23 2092,array_upper,f,i,t,f,0,0,23,2277+23
2093,pg_conversion_is_visible,f,s,t,f,0,0,16,26 2094,pg_stat_get_backend_activity_start,f,s,t,f,0,0,1184,23
2096,pg_terminate_backend,f,v,t,f,0,1,16,23+20 2098,pg_get_functiondef,f,s,t,f,0,0,25,26 2100,avg,a,i,f,f,0,0,1700,20
2101,avg,a,i,f,f,0,0,1700,23 2102,avg,a,i,f,f,0,0,1700,21 2103,avg,a,i,f,f,0,0,1700,1700 2104,avg,a,i,f,f,0,0,701,700
2105,avg,a,i,f,f,0,0,701,701 2106,avg,a,i,f,f,0,0,1186,1186 2107,sum,a,i,f,f,0,0,1700,20 2108,sum,a,i,f,f,0,0,20,23
2109,sum,a,i,f,f,0,0,20,21 2110,sum,a,i,f,f,0,0,700,700 2111,sum,a,i,f,f,0,0,701,701 2112,sum,a,i,f,f,0,0,790,790
2113,sum,a,i,f,f,0,0,1186,1186 2114,sum,a,i,f,f,0,0,1700,1700 2115,max,a,i,f,f,0,0,20,20 2116,max,a,i,f,f,0,0,23,23
2117,max,a,i,f,f,0,0,21,21 2118,max,a,i,f,f,0,0,26,26 2119,max,a,i,f,f,0,0,700,700 2120,max,a,i,f,f,0,0,701,701
2121,pg_column_compression,f,s,t,f,0,0,25,2276 2122,max,a,i,f,f,0,0,1082,1082 2123,max,a,i,f,f,0,0,1083,1083
2124,max,a,i,f,f,0,0,1266,1266 2125,max,a,i,f,f,0,0,790,790 2126,max,a,i,f,f,0,0,1114,1114
2127,max,a,i,f,f,0,0,1184,1184 2128,max,a,i,f,f,0,0,1186,1186 2129,max,a,i,f,f,0,0,25,25 2130,max,a,i,f,f,0,0,1700,1700
2131,min,a,i,f,f,0,0,20,20 2132,min,a,i,f,f,0,0,23,23 2133,min,a,i,f,f,0,0,21,21 2134,min,a,i,f,f,0,0,26,26
2135,min,a,i,f,f,0,0,700,700 2136,min,a,i,f,f,0,0,701,701 2137,pg_stat_force_next_flush,f,v,f,f,0,0,2278,
2138,min,a,i,f,f,0,0,1082,1082 2139,min,a,i,f,f,0,0,1083,1083 2140,min,a,i,f,f,0,0,1266,1266
2141,min,a,i,f,f,0,0,790,790 2142,min,a,i,f,f,0,0,1114,1114 2143,min,a,i,f,f,0,0,1184,1184
2144,min,a,i,f,f,0,0,1186,1186 2145,min,a,i,f,f,0,0,25,25 2146,min,a,i,f,f,0,0,1700,1700 2147,count,a,i,f,f,0,0,20,2276
2148,variance,a,i,f,f,0,0,1700,20 2149,variance,a,i,f,f,0,0,1700,23 2150,variance,a,i,f,f,0,0,1700,21
2151,variance,a,i,f,f,0,0,701,700 2152,variance,a,i,f,f,0,0,701,701 2153,variance,a,i,f,f,0,0,1700,1700
2154,stddev,a,i,f,f,0,0,1700,20 2155,stddev,a,i,f,f,0,0,1700,23 2156,stddev,a,i,f,f,0,0,1700,21
2157,stddev,a,i,f,f,0,0,701,700 2158,stddev,a,i,f,f,0,0,701,701 2159,stddev,a,i,f,f,0,0,1700,1700
2160,text_pattern_lt,f,i,t,f,0,0,16,25+25 2161,text_pattern_le,f,i,t,f,0,0,16,25+25
2162,pg_get_function_arguments,f,s,t,f,0,0,25,26 2163,text_pattern_ge,f,i,t,f,0,0,16,25+25
2164,text_pattern_gt,f,i,t,f,0,0,16,25+25 2165,pg_get_function_result,f,s,t,f,0,0,25,26
2166,bttext_pattern_cmp,f,i,t,f,0,0,23,25+25 2167,ceiling,f,i,t,f,0,0,1700,1700 2168,pg_database_size,f,v,t,f,0,0,20,19
2169,power,f,i,t,f,0,0,1700,1700+1700 2170,width_bucket,f,i,t,f,0,0,23,1700+1700+1700+23
2171,pg_cancel_backend,f,v,t,f,0,0,16,23 2172,pg_backup_start,f,v,t,f,0,1,3220,25+16
2174,bpchar_pattern_lt,f,i,t,f,0,0,16,1042+1042 2175,bpchar_pattern_le,f,i,t,f,0,0,16,1042+1042
2176,array_length,f,i,t,f,0,0,23,2277+23 2177,bpchar_pattern_ge,f,i,t,f,0,0,16,1042+1042
2178,bpchar_pattern_gt,f,i,t,f,0,0,16,1042+1042 2180,btbpchar_pattern_cmp,f,i,t,f,0,0,23,1042+1042
2181,has_sequence_privilege,f,s,t,f,0,0,16,19+25+25 2182,has_sequence_privilege,f,s,t,f,0,0,16,19+26+25
2183,has_sequence_privilege,f,s,t,f,0,0,16,26+25+25 2184,has_sequence_privilege,f,s,t,f,0,0,16,26+26+25
2185,has_sequence_privilege,f,s,t,f,0,0,16,25+25 2186,has_sequence_privilege,f,s,t,f,0,0,16,26+25
2188,btint48cmp,f,i,t,f,0,0,23,23+20 2189,btint84cmp,f,i,t,f,0,0,23,20+23 2190,btint24cmp,f,i,t,f,0,0,23,21+23
2191,btint42cmp,f,i,t,f,0,0,23,23+21 2192,btint28cmp,f,i,t,f,0,0,23,21+20 2193,btint82cmp,f,i,t,f,0,0,23,20+21
2194,btfloat48cmp,f,i,t,f,0,0,23,700+701 2195,btfloat84cmp,f,i,t,f,0,0,23,701+700 2196,inet_client_addr,f,s,f,f,0,0,869,
2197,inet_client_port,f,s,f,f,0,0,23, 2198,inet_server_addr,f,s,f,f,0,0,869, 2199,inet_server_port,f,s,f,f,0,0,23,
2212,regprocedurein,f,s,t,f,0,0,2202,2275 2213,regprocedureout,f,s,t,f,0,0,2275,2202
2216,regoperatorin,f,s,t,f,0,0,2204,2275 2217,regoperatorout,f,s,t,f,0,0,2275,2204 2218,regclassin,f,s,t,f,0,0,2205,2275
2219,regclassout,f,s,t,f,0,0,2275,2205 2220,regtypein,f,s,t,f,0,0,2206,2275 2221,regtypeout,f,s,t,f,0,0,2275,2206
2230,pg_stat_clear_snapshot,f,v,f,f,0,0,2278, 2232,pg_get_function_identity_arguments,f,s,t,f,0,0,25,26
2236,bit_and,a,i,f,f,0,0,21,21 2237,bit_or,a,i,f,f,0,0,21,21 2238,bit_and,a,i,f,f,0,0,23,23
2239,bit_or,a,i,f,f,0,0,23,23 2240,bit_and,a,i,f,f,0,0,20,20 2241,bit_or,a,i,f,f,0,0,20,20
2244,max,a,i,f,f,0,0,1042,1042 2245,min,a,i,f,f,0,0,1042,1042 2246,fmgr_internal_validator,f,s,t,f,0,0,2278,26
2247,fmgr_c_validator,f,s,t,f,0,0,2278,26 2248,fmgr_sql_validator,f,s,t,f,0,0,2278,26
2250,has_database_privilege,f,s,t,f,0,0,16,19+25+25 2251,has_database_privilege,f,s,t,f,0,0,16,19+26+25
2252,has_database_privilege,f,s,t,f,0,0,16,26+25+25 2253,has_database_privilege,f,s,t,f,0,0,16,26+26+25
2254,has_database_privilege,f,s,t,f,0,0,16,25+25 2255,has_database_privilege,f,s,t,f,0,0,16,26+25
2256,has_function_privilege,f,s,t,f,0,0,16,19+25+25 2257,has_function_privilege,f,s,t,f,0,0,16,19+26+25
2258,has_function_privilege,f,s,t,f,0,0,16,26+25+25 2259,has_function_privilege,f,s,t,f,0,0,16,26+26+25
2260,has_function_privilege,f,s,t,f,0,0,16,25+25 2261,has_function_privilege,f,s,t,f,0,0,16,26+25
2262,has_language_privilege,f,s,t,f,0,0,16,19+25+25 2263,has_language_privilege,f,s,t,f,0,0,16,19+26+25
2264,has_language_privilege,f,s,t,f,0,0,16,26+25+25 2265,has_language_privilege,f,s,t,f,0,0,16,26+26+25
2266,has_language_privilege,f,s,t,f,0,0,16,25+25 2267,has_language_privilege,f,s,t,f,0,0,16,26+25
2268,has_schema_privilege,f,s,t,f,0,0,16,19+25+25 2269,has_schema_privilege,f,s,t,f,0,0,16,19+26+25
2270,has_schema_privilege,f,s,t,f,0,0,16,26+25+25 2271,has_schema_privilege,f,s,t,f,0,0,16,26+26+25
2272,has_schema_privilege,f,s,t,f,0,0,16,25+25 2273,has_schema_privilege,f,s,t,f,0,0,16,26+25
2274,pg_stat_reset,f,v,f,f,0,0,2278, 2282,pg_get_backend_memory_contexts,f,v,t,t,0,0,2249,
2284,regexp_replace,f,i,t,f,0,0,25,25+25+25 2285,regexp_replace,f,i,t,f,0,0,25,25+25+25+25
2286,pg_total_relation_size,f,v,t,f,0,0,20,2205 2288,pg_size_pretty,f,i,t,f,0,0,25,20
2289,pg_options_to_table,f,s,t,t,0,0,2249,1009 2290,record_in,f,s,t,f,0,0,2249,2275+26+23
2291,record_out,f,s,t,f,0,0,2275,2249 2292,cstring_in,f,i,t,f,0,0,2275,2275 2293,cstring_out,f,i,t,f,0,0,2275,2275
2294,any_in,f,i,t,f,0,0,2276,2275 2295,any_out,f,i,t,f,0,0,2275,2276 2296,anyarray_in,f,i,t,f,0,0,2277,2275
2297,anyarray_out,f,s,t,f,0,0,2275,2277 2298,void_in,f,i,t,f,0,0,2278,2275 2299,void_out,f,i,t,f,0,0,2275,2278
2300,trigger_in,f,i,f,f,0,0,2279,2275 2301,trigger_out,f,i,t,f,0,0,2275,2279
2302,language_handler_in,f,i,f,f,0,0,2280,2275 2303,language_handler_out,f,i,t,f,0,0,2275,2280
2304,internal_in,f,i,f,f,0,0,2281,2275 2305,internal_out,f,i,t,f,0,0,2275,2281 2306,pg_stat_get_slru,f,s,f,t,0,0,2249,
2307,pg_stat_reset_slru,f,v,f,f,0,0,2278,25 2308,ceil,f,i,t,f,0,0,701,701 2309,floor,f,i,t,f,0,0,701,701
2310,sign,f,i,t,f,0,0,701,701 2311,md5,f,i,t,f,0,0,25,25 2312,anyelement_in,f,i,t,f,0,0,2283,2275
2313,anyelement_out,f,i,t,f,0,0,2275,2283 2316,postgresql_fdw_validator,f,i,t,f,0,0,16,1009+26
2319,pg_encoding_max_length,f,i,t,f,0,0,23,23 2320,ceiling,f,i,t,f,0,0,701,701 2321,md5,f,i,t,f,0,0,25,17
2322,pg_tablespace_size,f,v,t,f,0,0,20,26 2323,pg_tablespace_size,f,v,t,f,0,0,20,19
2324,pg_database_size,f,v,t,f,0,0,20,26 2325,pg_relation_size,f,v,t,f,0,0,20,2205 2331,unnest,f,i,t,t,0,0,2283,2277
2332,pg_relation_size,f,v,t,f,0,0,20,2205+25 2335,array_agg,a,i,f,f,0,0,2277,2776
2338,date_lt_timestamp,f,i,t,f,0,0,16,1082+1114 2339,date_le_timestamp,f,i,t,f,0,0,16,1082+1114
2340,date_eq_timestamp,f,i,t,f,0,0,16,1082+1114 2341,date_gt_timestamp,f,i,t,f,0,0,16,1082+1114
2342,date_ge_timestamp,f,i,t,f,0,0,16,1082+1114 2343,date_ne_timestamp,f,i,t,f,0,0,16,1082+1114
2344,date_cmp_timestamp,f,i,t,f,0,0,23,1082+1114 2351,date_lt_timestamptz,f,s,t,f,0,0,16,1082+1184
2352,date_le_timestamptz,f,s,t,f,0,0,16,1082+1184 2353,date_eq_timestamptz,f,s,t,f,0,0,16,1082+1184
2354,date_gt_timestamptz,f,s,t,f,0,0,16,1082+1184 2355,date_ge_timestamptz,f,s,t,f,0,0,16,1082+1184
2356,date_ne_timestamptz,f,s,t,f,0,0,16,1082+1184 2357,date_cmp_timestamptz,f,s,t,f,0,0,23,1082+1184
2364,timestamp_lt_date,f,i,t,f,0,0,16,1114+1082 2365,timestamp_le_date,f,i,t,f,0,0,16,1114+1082
2366,timestamp_eq_date,f,i,t,f,0,0,16,1114+1082 2367,timestamp_gt_date,f,i,t,f,0,0,16,1114+1082
2368,timestamp_ge_date,f,i,t,f,0,0,16,1114+1082 2369,timestamp_ne_date,f,i,t,f,0,0,16,1114+1082
2370,timestamp_cmp_date,f,i,t,f,0,0,23,1114+1082 2377,timestamptz_lt_date,f,s,t,f,0,0,16,1184+1082
2378,timestamptz_le_date,f,s,t,f,0,0,16,1184+1082 2379,timestamptz_eq_date,f,s,t,f,0,0,16,1184+1082
2380,timestamptz_gt_date,f,s,t,f,0,0,16,1184+1082 2381,timestamptz_ge_date,f,s,t,f,0,0,16,1184+1082
2382,timestamptz_ne_date,f,s,t,f,0,0,16,1184+1082 2383,timestamptz_cmp_date,f,s,t,f,0,0,23,1184+1082
2390,has_tablespace_privilege,f,s,t,f,0,0,16,19+25+25 2391,has_tablespace_privilege,f,s,t,f,0,0,16,19+26+25
2392,has_tablespace_privilege,f,s,t,f,0,0,16,26+25+25 2393,has_tablespace_privilege,f,s,t,f,0,0,16,26+26+25
2394,has_tablespace_privilege,f,s,t,f,0,0,16,25+25 2395,has_tablespace_privilege,f,s,t,f,0,0,16,26+25
2398,shell_in,f,i,f,f,0,0,2278,2275 2399,shell_out,f,i,t,f,0,0,2275,2278 2400,array_recv,f,s,t,f,0,0,2277,2281+26+23
2401,array_send,f,s,t,f,0,0,17,2277 2402,record_recv,f,s,t,f,0,0,2249,2281+26+23 2403,record_send,f,s,t,f,0,0,17,2249
2404,int2recv,f,i,t,f,0,0,21,2281 2405,int2send,f,i,t,f,0,0,17,21 2406,int4recv,f,i,t,f,0,0,23,2281
2407,int4send,f,i,t,f,0,0,17,23 2408,int8recv,f,i,t,f,0,0,20,2281 2409,int8send,f,i,t,f,0,0,17,20
2410,int2vectorrecv,f,i,t,f,0,0,22,2281 2411,int2vectorsend,f,i,t,f,0,0,17,22 2412,bytearecv,f,i,t,f,0,0,17,2281
2413,byteasend,f,i,t,f,0,0,17,17 2414,textrecv,f,s,t,f,0,0,25,2281 2415,textsend,f,s,t,f,0,0,17,25
2416,unknownrecv,f,i,t,f,0,0,705,2281 2417,unknownsend,f,i,t,f,0,0,17,705 2418,oidrecv,f,i,t,f,0,0,26,2281
2419,oidsend,f,i,t,f,0,0,17,26 2420,oidvectorrecv,f,i,t,f,0,0,30,2281 2421,oidvectorsend,f,i,t,f,0,0,17,30
2422,namerecv,f,s,t,f,0,0,19,2281 2423,namesend,f,s,t,f,0,0,17,19 2424,float4recv,f,i,t,f,0,0,700,2281
2425,float4send,f,i,t,f,0,0,17,700 2426,float8recv,f,i,t,f,0,0,701,2281 2427,float8send,f,i,t,f,0,0,17,701
2428,point_recv,f,i,t,f,0,0,600,2281 2429,point_send,f,i,t,f,0,0,17,600 2430,bpcharrecv,f,s,t,f,0,0,1042,2281+26+23
2431,bpcharsend,f,s,t,f,0,0,17,1042 2432,varcharrecv,f,s,t,f,0,0,1043,2281+26+23 2433,varcharsend,f,s,t,f,0,0,17,1043
2434,charrecv,f,i,t,f,0,0,18,2281 2435,charsend,f,i,t,f,0,0,17,18 2436,boolrecv,f,i,t,f,0,0,16,2281
2437,boolsend,f,i,t,f,0,0,17,16 2440,xidrecv,f,i,t,f,0,0,28,2281 2441,xidsend,f,i,t,f,0,0,17,28
2444,regprocrecv,f,i,t,f,0,0,24,2281 2445,regprocsend,f,i,t,f,0,0,17,24 2446,regprocedurerecv,f,i,t,f,0,0,2202,2281
2447,regproceduresend,f,i,t,f,0,0,17,2202 2450,regoperatorrecv,f,i,t,f,0,0,2204,2281
2451,regoperatorsend,f,i,t,f,0,0,17,2204 2452,regclassrecv,f,i,t,f,0,0,2205,2281 2453,regclasssend,f,i,t,f,0,0,17,2205
2454,regtyperecv,f,i,t,f,0,0,2206,2281 2455,regtypesend,f,i,t,f,0,0,17,2206
2460,numeric_recv,f,i,t,f,0,0,1700,2281+26+23 2461,numeric_send,f,i,t,f,0,0,17,1700 2462,sinh,f,i,t,f,0,0,701,701
2463,cosh,f,i,t,f,0,0,701,701 2464,tanh,f,i,t,f,0,0,701,701 2465,asinh,f,i,t,f,0,0,701,701
2466,acosh,f,i,t,f,0,0,701,701 2467,atanh,f,i,t,f,0,0,701,701 2468,date_recv,f,i,t,f,0,0,1082,2281
2469,date_send,f,i,t,f,0,0,17,1082 2470,time_recv,f,i,t,f,0,0,1083,2281+26+23 2471,time_send,f,i,t,f,0,0,17,1083
2472,timetz_recv,f,i,t,f,0,0,1266,2281+26+23 2473,timetz_send,f,i,t,f,0,0,17,1266
2474,timestamp_recv,f,i,t,f,0,0,1114,2281+26+23 2475,timestamp_send,f,i,t,f,0,0,17,1114
2476,timestamptz_recv,f,i,t,f,0,0,1184,2281+26+23 2477,timestamptz_send,f,i,t,f,0,0,17,1184
2478,interval_recv,f,i,t,f,0,0,1186,2281+26+23 2479,interval_send,f,i,t,f,0,0,17,1186
2480,lseg_recv,f,i,t,f,0,0,601,2281 2481,lseg_send,f,i,t,f,0,0,17,601 2482,path_recv,f,i,t,f,0,0,602,2281
2483,path_send,f,i,t,f,0,0,17,602 2484,box_recv,f,i,t,f,0,0,603,2281 2485,box_send,f,i,t,f,0,0,17,603
2486,poly_recv,f,i,t,f,0,0,604,2281 2487,poly_send,f,i,t,f,0,0,17,604 2488,line_recv,f,i,t,f,0,0,628,2281
2489,line_send,f,i,t,f,0,0,17,628 2490,circle_recv,f,i,t,f,0,0,718,2281 2491,circle_send,f,i,t,f,0,0,17,718
2492,cash_recv,f,i,t,f,0,0,790,2281 2493,cash_send,f,i,t,f,0,0,17,790 2494,macaddr_recv,f,i,t,f,0,0,829,2281
2495,macaddr_send,f,i,t,f,0,0,17,829 2496,inet_recv,f,i,t,f,0,0,869,2281 2497,inet_send,f,i,t,f,0,0,17,869
2498,cidr_recv,f,i,t,f,0,0,650,2281 2499,cidr_send,f,i,t,f,0,0,17,650 2500,cstring_recv,f,s,t,f,0,0,2275,2281
2501,cstring_send,f,s,t,f,0,0,17,2275 2502,anyarray_recv,f,s,t,f,0,0,2277,2281 2503,anyarray_send,f,s,t,f,0,0,17,2277
2504,pg_get_ruledef,f,s,t,f,0,0,25,26+16 2505,pg_get_viewdef,f,s,t,f,0,0,25,25+16
2506,pg_get_viewdef,f,s,t,f,0,0,25,26+16 2507,pg_get_indexdef,f,s,t,f,0,0,25,26+23+16
2508,pg_get_constraintdef,f,s,t,f,0,0,25,26+16 2509,pg_get_expr,f,s,t,f,0,0,25,194+26+16
2510,pg_prepared_statement,f,s,t,t,0,0,2249, 2511,pg_cursor,f,s,t,t,0,0,2249, 2512,float8_var_pop,f,i,t,f,0,0,701,1022
2513,float8_stddev_pop,f,i,t,f,0,0,701,1022 2515,booland_statefunc,f,i,t,f,0,0,16,16+16
2516,boolor_statefunc,f,i,t,f,0,0,16,16+16 2517,bool_and,a,i,f,f,0,0,16,16 2518,bool_or,a,i,f,f,0,0,16,16
2519,every,a,i,f,f,0,0,16,16 2520,timestamp_lt_timestamptz,f,s,t,f,0,0,16,1114+1184
2521,timestamp_le_timestamptz,f,s,t,f,0,0,16,1114+1184 2522,timestamp_eq_timestamptz,f,s,t,f,0,0,16,1114+1184
2523,timestamp_gt_timestamptz,f,s,t,f,0,0,16,1114+1184 2524,timestamp_ge_timestamptz,f,s,t,f,0,0,16,1114+1184
2525,timestamp_ne_timestamptz,f,s,t,f,0,0,16,1114+1184 2526,timestamp_cmp_timestamptz,f,s,t,f,0,0,23,1114+1184
2527,timestamptz_lt_timestamp,f,s,t,f,0,0,16,1184+1114 2528,timestamptz_le_timestamp,f,s,t,f,0,0,16,1184+1114
2529,timestamptz_eq_timestamp,f,s,t,f,0,0,16,1184+1114 2530,timestamptz_gt_timestamp,f,s,t,f,0,0,16,1184+1114
2531,timestamptz_ge_timestamp,f,s,t,f,0,0,16,1184+1114 2532,timestamptz_ne_timestamp,f,s,t,f,0,0,16,1184+1114
2533,timestamptz_cmp_timestamp,f,s,t,f,0,0,23,1184+1114 2546,interval_pl_date,f,i,t,f,0,0,1114,1186+1082
2547,interval_pl_timetz,f,i,t,f,0,0,1266,1186+1266 2548,interval_pl_timestamp,f,i,t,f,0,0,1114,1186+1114
2549,interval_pl_timestamptz,f,s,t,f,0,0,1184,1186+1184 2550,integer_pl_date,f,i,t,f,0,0,1082,23+1082
2556,pg_tablespace_databases,f,s,t,t,0,0,26,26 2557,bool,f,i,t,f,0,0,16,23 2558,int4,f,i,t,f,0,0,23,16
2559,lastval,f,v,t,f,0,0,20, 2560,pg_postmaster_start_time,f,s,t,f,0,0,1184, 2561,pg_blocking_pids,f,v,t,f,0,0,1007,23
2562,box_below,f,i,t,f,0,0,16,603+603 2563,box_overbelow,f,i,t,f,0,0,16,603+603
2564,box_overabove,f,i,t,f,0,0,16,603+603 2565,box_above,f,i,t,f,0,0,16,603+603 2566,poly_below,f,i,t,f,0,0,16,604+604
2567,poly_overbelow,f,i,t,f,0,0,16,604+604 2568,poly_overabove,f,i,t,f,0,0,16,604+604
2569,poly_above,f,i,t,f,0,0,16,604+604 2580,float8,f,i,t,f,0,0,701,3802 2587,circle_overbelow,f,i,t,f,0,0,16,718+718
2588,circle_overabove,f,i,t,f,0,0,16,718+718 2597,domain_in,f,s,f,f,0,0,2276,2275+26+23
2598,domain_recv,f,s,f,f,0,0,2276,2281+26+23 2599,pg_timezone_abbrevs,f,s,t,t,0,0,2249,
2614,xmlexists,f,i,t,f,0,0,16,25+142 2621,pg_reload_conf,f,v,t,f,0,0,16, 2622,pg_rotate_logfile,f,v,t,f,0,0,16,
2623,pg_stat_file,f,v,t,f,0,0,2249,25 2624,pg_read_file,f,v,t,f,0,0,25,25+20+20 2625,pg_ls_dir,f,v,t,t,0,0,25,25
2626,pg_sleep,f,v,t,f,0,0,2278,701 2627,inetnot,f,i,t,f,0,0,869,869 2628,inetand,f,i,t,f,0,0,869,869+869
2629,inetor,f,i,t,f,0,0,869,869+869 2630,inetpl,f,i,t,f,0,0,869,869+20 2631,int8pl_inet,f,i,t,f,0,0,869,20+869
2632,inetmi_int8,f,i,t,f,0,0,869,869+20 2633,inetmi,f,i,t,f,0,0,20,869+869 2641,var_samp,a,i,f,f,0,0,1700,20
2642,var_samp,a,i,f,f,0,0,1700,23 2643,var_samp,a,i,f,f,0,0,1700,21 2644,var_samp,a,i,f,f,0,0,701,700
2645,var_samp,a,i,f,f,0,0,701,701 2646,var_samp,a,i,f,f,0,0,1700,1700 2647,transaction_timestamp,f,s,t,f,0,0,1184,
2648,statement_timestamp,f,s,t,f,0,0,1184, 2649,clock_timestamp,f,v,t,f,0,0,1184,
2705,pg_has_role,f,s,t,f,0,0,16,19+19+25 2706,pg_has_role,f,s,t,f,0,0,16,19+26+25
2707,pg_has_role,f,s,t,f,0,0,16,26+19+25 2708,pg_has_role,f,s,t,f,0,0,16,26+26+25 2709,pg_has_role,f,s,t,f,0,0,16,19+25
2710,pg_has_role,f,s,t,f,0,0,16,26+25 2711,justify_interval,f,i,t,f,0,0,1186,1186 2712,stddev_samp,a,i,f,f,0,0,1700,20
2713,stddev_samp,a,i,f,f,0,0,1700,23 2714,stddev_samp,a,i,f,f,0,0,1700,21 2715,stddev_samp,a,i,f,f,0,0,701,700
2716,stddev_samp,a,i,f,f,0,0,701,701 2717,stddev_samp,a,i,f,f,0,0,1700,1700 2718,var_pop,a,i,f,f,0,0,1700,20
2719,var_pop,a,i,f,f,0,0,1700,23 2720,var_pop,a,i,f,f,0,0,1700,21 2721,var_pop,a,i,f,f,0,0,701,700
2722,var_pop,a,i,f,f,0,0,701,701 2723,var_pop,a,i,f,f,0,0,1700,1700 2724,stddev_pop,a,i,f,f,0,0,1700,20
2725,stddev_pop,a,i,f,f,0,0,1700,23 2726,stddev_pop,a,i,f,f,0,0,1700,21 2727,stddev_pop,a,i,f,f,0,0,701,700
2728,stddev_pop,a,i,f,f,0,0,701,701 2729,stddev_pop,a,i,f,f,0,0,1700,1700 2730,pg_get_triggerdef,f,s,t,f,0,0,25,26+16
2731,asind,f,i,t,f,0,0,701,701 2732,acosd,f,i,t,f,0,0,701,701 2733,atand,f,i,t,f,0,0,701,701
2734,atan2d,f,i,t,f,0,0,701,701+701 2735,sind,f,i,t,f,0,0,701,701 2736,cosd,f,i,t,f,0,0,701,701
2737,tand,f,i,t,f,0,0,701,701 2738,cotd,f,i,t,f,0,0,701,701 2739,pg_backup_stop,f,v,t,f,0,1,2249,16
2747,arrayoverlap,f,i,t,f,0,0,16,2277+2277 2748,arraycontains,f,i,t,f,0,0,16,2277+2277
2749,arraycontained,f,i,t,f,0,0,16,2277+2277 2758,pg_stat_get_db_tuples_returned,f,s,t,f,0,0,20,26
2759,pg_stat_get_db_tuples_fetched,f,s,t,f,0,0,20,26 2760,pg_stat_get_db_tuples_inserted,f,s,t,f,0,0,20,26
2761,pg_stat_get_db_tuples_updated,f,s,t,f,0,0,20,26 2762,pg_stat_get_db_tuples_deleted,f,s,t,f,0,0,20,26
2763,regexp_matches,f,i,t,t,0,0,1009,25+25 2764,regexp_matches,f,i,t,t,0,0,1009,25+25+25
2765,regexp_split_to_table,f,i,t,t,0,0,25,25+25 2766,regexp_split_to_table,f,i,t,t,0,0,25,25+25+25
2767,regexp_split_to_array,f,i,t,f,0,0,1009,25+25 2768,regexp_split_to_array,f,i,t,f,0,0,1009,25+25+25
2769,pg_stat_get_bgwriter_timed_checkpoints,f,s,t,f,0,0,20,
2770,pg_stat_get_bgwriter_requested_checkpoints,f,s,t,f,0,0,20,
2771,pg_stat_get_bgwriter_buf_written_checkpoints,f,s,t,f,0,0,20,
2772,pg_stat_get_bgwriter_buf_written_clean,f,s,t,f,0,0,20, 2773,pg_stat_get_bgwriter_maxwritten_clean,f,s,t,f,0,0,20,
2775,pg_stat_get_buf_written_backend,f,s,t,f,0,0,20, 2777,anynonarray_in,f,i,t,f,0,0,2776,2275
2778,anynonarray_out,f,i,t,f,0,0,2275,2776 2781,pg_stat_get_last_vacuum_time,f,s,t,f,0,0,1184,26
2782,pg_stat_get_last_autovacuum_time,f,s,t,f,0,0,1184,26 2783,pg_stat_get_last_analyze_time,f,s,t,f,0,0,1184,26
2784,pg_stat_get_last_autoanalyze_time,f,s,t,f,0,0,1184,26 2788,pg_stat_get_backend_wait_event_type,f,s,t,f,0,0,25,23
2803,count,a,i,f,f,0,0,20, 2804,int8inc_any,f,i,t,f,0,0,20,20+2276 2805,int8inc_float8_float8,f,i,t,f,0,0,20,20+701+701
2806,float8_regr_accum,f,i,t,f,0,0,1022,1022+701+701 2807,float8_regr_sxx,f,i,t,f,0,0,701,1022
2808,float8_regr_syy,f,i,t,f,0,0,701,1022 2809,float8_regr_sxy,f,i,t,f,0,0,701,1022
2810,float8_regr_avgx,f,i,t,f,0,0,701,1022 2811,float8_regr_avgy,f,i,t,f,0,0,701,1022
2812,float8_regr_r2,f,i,t,f,0,0,701,1022 2813,float8_regr_slope,f,i,t,f,0,0,701,1022
2814,float8_regr_intercept,f,i,t,f,0,0,701,1022 2815,float8_covar_pop,f,i,t,f,0,0,701,1022
2816,float8_covar_samp,f,i,t,f,0,0,701,1022 2817,float8_corr,f,i,t,f,0,0,701,1022 2818,regr_count,a,i,f,f,0,0,20,701+701
2819,regr_sxx,a,i,f,f,0,0,701,701+701 2820,regr_syy,a,i,f,f,0,0,701,701+701 2821,regr_sxy,a,i,f,f,0,0,701,701+701
2822,regr_avgx,a,i,f,f,0,0,701,701+701 2823,regr_avgy,a,i,f,f,0,0,701,701+701 2824,regr_r2,a,i,f,f,0,0,701,701+701
2825,regr_slope,a,i,f,f,0,0,701,701+701 2826,regr_intercept,a,i,f,f,0,0,701,701+701
2827,covar_pop,a,i,f,f,0,0,701,701+701 2828,covar_samp,a,i,f,f,0,0,701,701+701 2829,corr,a,i,f,f,0,0,701,701+701
2844,pg_stat_get_db_blk_read_time,f,s,t,f,0,0,701,26 2845,pg_stat_get_db_blk_write_time,f,s,t,f,0,0,701,26
2848,pg_switch_wal,f,v,t,f,0,0,3220, 2849,pg_current_wal_lsn,f,v,t,f,0,0,3220,
2850,pg_walfile_name_offset,f,i,t,f,0,0,2249,3220 2851,pg_walfile_name,f,i,t,f,0,0,25,3220
2852,pg_current_wal_insert_lsn,f,v,t,f,0,0,3220, 2853,pg_stat_get_backend_wait_event,f,s,t,f,0,0,25,23
2854,pg_my_temp_schema,f,s,t,f,0,0,26, 2855,pg_is_other_temp_schema,f,s,t,f,0,0,16,26
2856,pg_timezone_names,f,s,t,t,0,0,2249, 2857,pg_stat_get_backend_xact_start,f,s,t,f,0,0,1184,23
2859,pg_stat_get_buf_alloc,f,s,t,f,0,0,20, 2878,pg_stat_get_live_tuples,f,s,t,f,0,0,20,26
2879,pg_stat_get_dead_tuples,f,s,t,f,0,0,20,26 2880,pg_advisory_lock,f,v,t,f,0,0,2278,20
2881,pg_advisory_lock_shared,f,v,t,f,0,0,2278,20 2882,pg_try_advisory_lock,f,v,t,f,0,0,16,20
2883,pg_try_advisory_lock_shared,f,v,t,f,0,0,16,20 2884,pg_advisory_unlock,f,v,t,f,0,0,16,20
2885,pg_advisory_unlock_shared,f,v,t,f,0,0,16,20 2886,pg_advisory_lock,f,v,t,f,0,0,2278,23+23
2887,pg_advisory_lock_shared,f,v,t,f,0,0,2278,23+23 2888,pg_try_advisory_lock,f,v,t,f,0,0,16,23+23
2889,pg_try_advisory_lock_shared,f,v,t,f,0,0,16,23+23 2890,pg_advisory_unlock,f,v,t,f,0,0,16,23+23
2891,pg_advisory_unlock_shared,f,v,t,f,0,0,16,23+23 2892,pg_advisory_unlock_all,f,v,t,f,0,0,2278,
2893,xml_in,f,s,t,f,0,0,142,2275 2894,xml_out,f,i,t,f,0,0,2275,142 2895,xmlcomment,f,i,t,f,0,0,142,25
2896,xml,f,s,t,f,0,0,142,25 2897,xmlvalidate,f,i,t,f,0,0,16,142+25 2898,xml_recv,f,s,t,f,0,0,142,2281
2899,xml_send,f,s,t,f,0,0,17,142 2900,xmlconcat2,f,i,f,f,0,0,142,142+142 2901,xmlagg,a,i,f,f,0,0,142,142
2904,intervaltypmodout,f,i,t,f,0,0,2275,23 2906,timestamptypmodout,f,i,t,f,0,0,2275,23
2908,timestamptztypmodout,f,i,t,f,0,0,2275,23 2910,timetypmodout,f,i,t,f,0,0,2275,23
2912,timetztypmodout,f,i,t,f,0,0,2275,23 2914,bpchartypmodout,f,i,t,f,0,0,2275,23
2916,varchartypmodout,f,i,t,f,0,0,2275,23 2918,numerictypmodout,f,i,t,f,0,0,2275,23
2920,bittypmodout,f,i,t,f,0,0,2275,23 2921,varbittypmodout,f,i,t,f,0,0,2275,23 2922,text,f,i,t,f,0,0,25,142
2923,table_to_xml,f,s,t,f,0,0,142,2205+16+16+25 2924,query_to_xml,f,v,t,f,0,0,142,25+16+16+25
2926,table_to_xmlschema,f,s,t,f,0,0,142,2205+16+16+25 2927,query_to_xmlschema,f,v,t,f,0,0,142,25+16+16+25
2929,table_to_xml_and_xmlschema,f,s,t,f,0,0,142,2205+16+16+25
2930,query_to_xml_and_xmlschema,f,v,t,f,0,0,142,25+16+16+25 2931,xpath,f,i,t,f,0,0,143,25+142+1009
2932,xpath,f,i,t,f,0,0,143,25+142 2933,schema_to_xml,f,s,t,f,0,0,142,19+16+16+25
2934,schema_to_xmlschema,f,s,t,f,0,0,142,19+16+16+25 2935,schema_to_xml_and_xmlschema,f,s,t,f,0,0,142,19+16+16+25
2936,database_to_xml,f,s,t,f,0,0,142,16+16+25 2937,database_to_xmlschema,f,s,t,f,0,0,142,16+16+25
2938,database_to_xml_and_xmlschema,f,s,t,f,0,0,142,16+16+25 2943,txid_current,f,s,t,f,0,0,20,
2952,uuid_in,f,i,t,f,0,0,2950,2275 2953,uuid_out,f,i,t,f,0,0,2275,2950 2954,uuid_lt,f,i,t,f,0,0,16,2950+2950
2955,uuid_le,f,i,t,f,0,0,16,2950+2950 2956,uuid_eq,f,i,t,f,0,0,16,2950+2950 2957,uuid_ge,f,i,t,f,0,0,16,2950+2950
2958,uuid_gt,f,i,t,f,0,0,16,2950+2950 2959,uuid_ne,f,i,t,f,0,0,16,2950+2950 2960,uuid_cmp,f,i,t,f,0,0,23,2950+2950
2961,uuid_recv,f,i,t,f,0,0,2950,2281 2962,uuid_send,f,i,t,f,0,0,17,2950 2963,uuid_hash,f,i,t,f,0,0,23,2950
2971,text,f,i,t,f,0,0,25,16 2978,pg_stat_get_function_calls,f,s,t,f,0,0,20,26
2979,pg_stat_get_function_total_time,f,s,t,f,0,0,701,26 2980,pg_stat_get_function_self_time,f,s,t,f,0,0,701,26
2981,record_eq,f,i,t,f,0,0,16,2249+2249 2982,record_ne,f,i,t,f,0,0,16,2249+2249 2983,record_lt,f,i,t,f,0,0,16,2249+2249
2984,record_gt,f,i,t,f,0,0,16,2249+2249 2985,record_le,f,i,t,f,0,0,16,2249+2249 2986,record_ge,f,i,t,f,0,0,16,2249+2249
2987,btrecordcmp,f,i,t,f,0,0,23,2249+2249 2997,pg_table_size,f,v,t,f,0,0,20,2205
2998,pg_indexes_size,f,v,t,f,0,0,20,2205 2999,pg_relation_filenode,f,s,t,f,0,0,26,2205
3000,has_foreign_data_wrapper_privilege,f,s,t,f,0,0,16,19+25+25
3001,has_foreign_data_wrapper_privilege,f,s,t,f,0,0,16,19+26+25
3002,has_foreign_data_wrapper_privilege,f,s,t,f,0,0,16,26+25+25
3003,has_foreign_data_wrapper_privilege,f,s,t,f,0,0,16,26+26+25
3004,has_foreign_data_wrapper_privilege,f,s,t,f,0,0,16,25+25
3005,has_foreign_data_wrapper_privilege,f,s,t,f,0,0,16,26+25 3006,has_server_privilege,f,s,t,f,0,0,16,19+25+25
3007,has_server_privilege,f,s,t,f,0,0,16,19+26+25 3008,has_server_privilege,f,s,t,f,0,0,16,26+25+25
3009,has_server_privilege,f,s,t,f,0,0,16,26+26+25 3010,has_server_privilege,f,s,t,f,0,0,16,25+25
3011,has_server_privilege,f,s,t,f,0,0,16,26+25 3012,has_column_privilege,f,s,t,f,0,0,16,19+25+25+25
3013,has_column_privilege,f,s,t,f,0,0,16,19+25+21+25 3014,has_column_privilege,f,s,t,f,0,0,16,19+26+25+25
3015,has_column_privilege,f,s,t,f,0,0,16,19+26+21+25 3016,has_column_privilege,f,s,t,f,0,0,16,26+25+25+25
3017,has_column_privilege,f,s,t,f,0,0,16,26+25+21+25 3018,has_column_privilege,f,s,t,f,0,0,16,26+26+25+25
3019,has_column_privilege,f,s,t,f,0,0,16,26+26+21+25 3020,has_column_privilege,f,s,t,f,0,0,16,25+25+25
3021,has_column_privilege,f,s,t,f,0,0,16,25+21+25 3022,has_column_privilege,f,s,t,f,0,0,16,26+25+25
3023,has_column_privilege,f,s,t,f,0,0,16,26+21+25 3024,has_any_column_privilege,f,s,t,f,0,0,16,19+25+25
3025,has_any_column_privilege,f,s,t,f,0,0,16,19+26+25 3026,has_any_column_privilege,f,s,t,f,0,0,16,26+25+25
3027,has_any_column_privilege,f,s,t,f,0,0,16,26+26+25 3028,has_any_column_privilege,f,s,t,f,0,0,16,25+25
3029,has_any_column_privilege,f,s,t,f,0,0,16,26+25 3034,pg_relation_filepath,f,s,t,f,0,0,25,2205
3035,pg_listening_channels,f,s,t,t,0,0,25, 3036,pg_notify,f,v,f,f,0,0,2278,25+25
3037,pg_stat_get_xact_numscans,f,v,t,f,0,0,20,26 3038,pg_stat_get_xact_tuples_returned,f,v,t,f,0,0,20,26
3039,pg_stat_get_xact_tuples_fetched,f,v,t,f,0,0,20,26 3040,pg_stat_get_xact_tuples_inserted,f,v,t,f,0,0,20,26
3041,pg_stat_get_xact_tuples_updated,f,v,t,f,0,0,20,26 3042,pg_stat_get_xact_tuples_deleted,f,v,t,f,0,0,20,26
3043,pg_stat_get_xact_tuples_hot_updated,f,v,t,f,0,0,20,26 3044,pg_stat_get_xact_blocks_fetched,f,v,t,f,0,0,20,26
3045,pg_stat_get_xact_blocks_hit,f,v,t,f,0,0,20,26 3046,pg_stat_get_xact_function_calls,f,v,t,f,0,0,20,26
3047,pg_stat_get_xact_function_total_time,f,v,t,f,0,0,701,26 3048,pg_stat_get_xact_function_self_time,f,v,t,f,0,0,701,26
3049,xpath_exists,f,i,t,f,0,0,16,25+142+1009 3050,xpath_exists,f,i,t,f,0,0,16,25+142
3051,xml_is_well_formed,f,s,t,f,0,0,16,25 3052,xml_is_well_formed_document,f,i,t,f,0,0,16,25
3053,xml_is_well_formed_content,f,i,t,f,0,0,16,25 3054,pg_stat_get_vacuum_count,f,s,t,f,0,0,20,26
3055,pg_stat_get_autovacuum_count,f,s,t,f,0,0,20,26 3056,pg_stat_get_analyze_count,f,s,t,f,0,0,20,26
3057,pg_stat_get_autoanalyze_count,f,s,t,f,0,0,20,26 3058,concat,f,s,f,f,2276,0,25,2276
3059,concat_ws,f,s,f,f,2276,0,25,25+2276 3060,left,f,i,t,f,0,0,25,25+23 3061,right,f,i,t,f,0,0,25,25+23
3062,reverse,f,i,t,f,0,0,25,25 3063,pg_stat_get_buf_fsync_backend,f,s,t,f,0,0,20,
3065,pg_stat_get_db_conflict_tablespace,f,s,t,f,0,0,20,26 3066,pg_stat_get_db_conflict_lock,f,s,t,f,0,0,20,26
3067,pg_stat_get_db_conflict_snapshot,f,s,t,f,0,0,20,26 3068,pg_stat_get_db_conflict_bufferpin,f,s,t,f,0,0,20,26
3069,pg_stat_get_db_conflict_startup_deadlock,f,s,t,f,0,0,20,26 3070,pg_stat_get_db_conflict_all,f,s,t,f,0,0,20,26
3071,pg_wal_replay_pause,f,v,t,f,0,0,2278, 3072,pg_wal_replay_resume,f,v,t,f,0,0,2278,
3073,pg_is_wal_replay_paused,f,v,t,f,0,0,16, 3074,pg_stat_get_db_stat_reset_time,f,s,t,f,0,0,1184,26
3075,pg_stat_get_bgwriter_stat_reset_time,f,s,t,f,0,0,1184, 3078,pg_sequence_parameters,f,s,t,f,0,0,2249,26
3082,pg_available_extensions,f,s,t,t,0,0,2249, 3083,pg_available_extension_versions,f,s,t,t,0,0,2249,
3084,pg_extension_update_paths,f,s,t,t,0,0,2249,19 3086,pg_extension_config_dump,f,v,t,f,0,0,2278,2205+25
3089,pg_advisory_xact_lock,f,v,t,f,0,0,2278,20 3090,pg_advisory_xact_lock_shared,f,v,t,f,0,0,2278,20
3091,pg_try_advisory_xact_lock,f,v,t,f,0,0,16,20 3092,pg_try_advisory_xact_lock_shared,f,v,t,f,0,0,16,20
3093,pg_advisory_xact_lock,f,v,t,f,0,0,2278,23+23 3094,pg_advisory_xact_lock_shared,f,v,t,f,0,0,2278,23+23
3095,pg_try_advisory_xact_lock,f,v,t,f,0,0,16,23+23 3096,pg_try_advisory_xact_lock_shared,f,v,t,f,0,0,16,23+23
3098,pg_create_restore_point,f,v,t,f,0,0,3220,25 3099,pg_stat_get_wal_senders,f,s,f,t,0,0,2249,
3100,row_number,w,i,f,f,0,0,20, 3101,rank,w,i,f,f,0,0,20, 3102,dense_rank,w,i,f,f,0,0,20,
3103,percent_rank,w,i,f,f,0,0,701, 3104,cume_dist,w,i,f,f,0,0,701, 3105,ntile,w,i,t,f,0,0,23,23
3106,lag,w,i,t,f,0,0,2283,2283 3107,lag,w,i,t,f,0,0,2283,2283+23 3108,lag,w,i,t,f,0,0,5077,5077+23+5077
3109,lead,w,i,t,f,0,0,2283,2283 3110,lead,w,i,t,f,0,0,2283,2283+23 3111,lead,w,i,t,f,0,0,5077,5077+23+5077
3112,first_value,w,i,t,f,0,0,2283,2283 3113,last_value,w,i,t,f,0,0,2283,2283 3114,nth_value,w,i,t,f,0,0,2283,2283+23
3116,fdw_handler_in,f,i,f,f,0,0,3115,2275 3117,fdw_handler_out,f,i,t,f,0,0,2275,3115
3120,void_recv,f,i,t,f,0,0,2278,2281 3121,void_send,f,i,t,f,0,0,17,2278 3138,has_type_privilege,f,s,t,f,0,0,16,19+25+25
3139,has_type_privilege,f,s,t,f,0,0,16,19+26+25 3140,has_type_privilege,f,s,t,f,0,0,16,26+25+25
3141,has_type_privilege,f,s,t,f,0,0,16,26+26+25 3142,has_type_privilege,f,s,t,f,0,0,16,25+25
3143,has_type_privilege,f,s,t,f,0,0,16,26+25 3144,macaddr_not,f,i,t,f,0,0,829,829
3145,macaddr_and,f,i,t,f,0,0,829,829+829 3146,macaddr_or,f,i,t,f,0,0,829,829+829
3150,pg_stat_get_db_temp_files,f,s,t,f,0,0,20,26 3151,pg_stat_get_db_temp_bytes,f,s,t,f,0,0,20,26
3152,pg_stat_get_db_deadlocks,f,s,t,f,0,0,20,26 3153,array_to_json,f,s,t,f,0,0,114,2277
3154,array_to_json,f,s,t,f,0,0,114,2277+16 3155,row_to_json,f,s,t,f,0,0,114,2249
3156,row_to_json,f,s,t,f,0,0,114,2249+16 3159,pg_get_viewdef,f,s,t,f,0,0,25,26+23
3160,pg_stat_get_checkpoint_write_time,f,s,t,f,0,0,701, 3161,pg_stat_get_checkpoint_sync_time,f,s,t,f,0,0,701,
3162,pg_collation_for,f,s,f,f,0,0,25,2276 3163,pg_trigger_depth,f,s,t,f,0,0,23,
3165,pg_wal_lsn_diff,f,i,t,f,0,0,1700,3220+3220 3166,pg_size_pretty,f,i,t,f,0,0,25,1700
3167,array_remove,f,i,f,f,0,0,5078,5078+5077 3168,array_replace,f,i,f,f,0,0,5078,5078+5077+5077
3170,lo_lseek64,f,v,t,f,0,0,20,23+20+23 3171,lo_tell64,f,v,t,f,0,0,20,23 3172,lo_truncate64,f,v,t,f,0,0,23,23+20
3175,json_agg,a,s,f,f,0,0,114,2283 3176,to_json,f,s,t,f,0,0,114,2283
3177,pg_stat_get_mod_since_analyze,f,s,t,f,0,0,20,26 3179,cardinality,f,i,t,f,0,0,23,2277
3181,record_image_eq,f,i,t,f,0,0,16,2249+2249 3182,record_image_ne,f,i,t,f,0,0,16,2249+2249
3183,record_image_lt,f,i,t,f,0,0,16,2249+2249 3184,record_image_gt,f,i,t,f,0,0,16,2249+2249
3185,record_image_le,f,i,t,f,0,0,16,2249+2249 3186,record_image_ge,f,i,t,f,0,0,16,2249+2249
3187,btrecordimagecmp,f,i,t,f,0,0,23,2249+2249 3195,pg_stat_get_archiver,f,s,f,f,0,0,2249,
3197,json_object_agg,a,s,f,f,0,0,114,2276+2276 3198,json_build_array,f,s,f,f,2276,0,114,2276
3199,json_build_array,f,s,f,f,0,0,114, 3200,json_build_object,f,s,f,f,2276,0,114,2276
3201,json_build_object,f,s,f,f,0,0,114, 3202,json_object,f,i,t,f,0,0,114,1009 3203,json_object,f,i,t,f,0,0,114,1009+1009
3204,json_to_record,f,s,t,f,0,0,2249,114 3205,json_to_recordset,f,s,f,t,0,0,2249,114
3207,jsonb_array_length,f,i,t,f,0,0,23,3802 3208,jsonb_each,f,i,t,t,0,0,2249,3802
3209,jsonb_populate_record,f,s,f,f,0,0,2283,2283+3802 3210,jsonb_typeof,f,i,t,f,0,0,25,3802
3214,jsonb_object_field_text,f,i,t,f,0,0,25,3802+25 3215,jsonb_array_element,f,i,t,f,0,0,3802,3802+23
3216,jsonb_array_element_text,f,i,t,f,0,0,25,3802+23 3217,jsonb_extract_path,f,i,t,f,25,0,3802,3802+1009
3218,width_bucket,f,i,t,f,0,0,23,5077+5078 3219,jsonb_array_elements,f,i,t,t,0,0,3802,3802
3229,pg_lsn_in,f,i,t,f,0,0,3220,2275 3230,pg_lsn_out,f,i,t,f,0,0,2275,3220 3231,pg_lsn_lt,f,i,t,f,0,0,16,3220+3220
3232,pg_lsn_le,f,i,t,f,0,0,16,3220+3220 3233,pg_lsn_eq,f,i,t,f,0,0,16,3220+3220 3234,pg_lsn_ge,f,i,t,f,0,0,16,3220+3220
3235,pg_lsn_gt,f,i,t,f,0,0,16,3220+3220 3236,pg_lsn_ne,f,i,t,f,0,0,16,3220+3220
3237,pg_lsn_mi,f,i,t,f,0,0,1700,3220+3220 3238,pg_lsn_recv,f,i,t,f,0,0,3220,2281 3239,pg_lsn_send,f,i,t,f,0,0,17,3220
3251,pg_lsn_cmp,f,i,t,f,0,0,23,3220+3220 3252,pg_lsn_hash,f,i,t,f,0,0,23,3220
3259,generate_series,f,i,t,t,0,0,1700,1700+1700+1700 3260,generate_series,f,i,t,t,0,0,1700,1700+1700
3261,json_strip_nulls,f,i,t,f,0,0,114,114 3262,jsonb_strip_nulls,f,i,t,f,0,0,3802,3802
3263,jsonb_object,f,i,t,f,0,0,3802,1009 3264,jsonb_object,f,i,t,f,0,0,3802,1009+1009
3267,jsonb_agg,a,s,f,f,0,0,3802,2283 3270,jsonb_object_agg,a,i,f,f,0,0,3802,2276+2276
3271,jsonb_build_array,f,s,f,f,2276,0,3802,2276 3272,jsonb_build_array,f,s,f,f,0,0,3802,
3273,jsonb_build_object,f,s,f,f,2276,0,3802,2276 3274,jsonb_build_object,f,s,f,f,0,0,3802,
3275,dist_ppoly,f,i,t,f,0,0,701,600+604 3277,array_position,f,i,f,f,0,0,23,5078+5077
3278,array_position,f,i,f,f,0,0,23,5078+5077+23 3279,array_positions,f,i,f,f,0,0,1007,5078+5077
3281,scale,f,i,t,f,0,0,23,1700 3290,dist_cpoint,f,i,t,f,0,0,701,718+600 3292,dist_polyp,f,i,t,f,0,0,701,604+600
3293,pg_read_file,f,v,t,f,0,0,25,25+20+20+16 3294,current_setting,f,s,t,f,0,0,25,25+16
3295,pg_read_binary_file,f,v,t,f,0,0,17,25+20+20+16 3296,pg_notification_queue_usage,f,v,t,f,0,0,701,
3297,pg_ls_dir,f,v,t,t,0,0,25,25+16+16 3298,row_security_active,f,s,t,f,0,0,16,26
3299,row_security_active,f,s,t,f,0,0,16,25 3301,jsonb_concat,f,i,t,f,0,0,3802,3802+3802
3302,jsonb_delete,f,i,t,f,0,0,3802,3802+25 3303,jsonb_delete,f,i,t,f,0,0,3802,3802+23
3304,jsonb_delete_path,f,i,t,f,0,0,3802,3802+1009 3305,jsonb_set,f,i,t,f,0,1,3802,3802+1009+3802+16
3306,jsonb_pretty,f,i,t,f,0,0,25,3802 3307,pg_stat_file,f,v,t,f,0,0,2249,25+16 3308,xidneq,f,i,t,f,0,0,16,28+28
3309,xidneqint4,f,i,t,f,0,0,16,28+23 3311,tsm_handler_in,f,i,f,f,0,0,3310,2275
3312,tsm_handler_out,f,i,t,f,0,0,2275,3310 3317,pg_stat_get_wal_receiver,f,s,f,f,0,0,2249,
3318,pg_stat_get_progress_info,f,s,t,t,0,0,2249,25 3319,ts_filter,f,i,t,f,0,0,3614,3614+1002
3320,setweight,f,i,t,f,0,0,3614,3614+18+1009 3321,ts_delete,f,i,t,f,0,0,3614,3614+25 3322,unnest,f,i,t,t,0,0,2249,3614
3323,ts_delete,f,i,t,f,0,0,3614,3614+1009 3324,int4_avg_combine,f,i,t,f,0,0,1016,1016+1016
3325,interval_combine,f,i,t,f,0,0,1187,1187+1187 3326,tsvector_to_array,f,i,t,f,0,0,1009,3614
3327,array_to_tsvector,f,i,t,f,0,0,3614,1009 3329,pg_show_all_file_settings,f,v,t,t,0,0,2249,
3330,pg_current_wal_flush_lsn,f,v,t,f,0,0,3220, 3334,pg_size_bytes,f,i,t,f,0,0,20,25
3342,float8_regr_combine,f,i,t,f,0,0,1022,1022+1022 3343,jsonb_delete,f,i,t,f,25,0,3802,3802+1009
3344,cash_mul_int8,f,i,t,f,0,0,790,790+20 3345,cash_div_int8,f,i,t,f,0,0,790,790+20
3348,txid_current_if_assigned,f,s,t,f,0,0,20, 3352,pg_get_partkeydef,f,s,t,f,0,0,25,26
3353,pg_ls_logdir,f,v,t,t,0,0,2249, 3354,pg_ls_waldir,f,v,t,t,0,0,2249, 3360,txid_status,f,v,t,f,0,0,25,20
3376,pg_safe_snapshot_blocking_pids,f,v,t,f,0,0,1007,23 3378,pg_isolation_test_session_is_blocked,f,v,t,f,0,0,16,23+1007
3382,pg_identify_object_as_address,f,s,t,f,0,0,2249,26+26+23 3396,regexp_match,f,i,t,f,0,0,1009,25+25
3397,regexp_match,f,i,t,f,0,0,1009,25+25+25 3399,int8_mul_cash,f,i,t,f,0,0,790,20+790 3400,pg_config,f,s,t,t,0,0,2249,
3401,pg_hba_file_rules,f,v,t,t,0,0,2249, 3403,pg_statistics_obj_is_visible,f,s,t,f,0,0,16,26
3408,pg_get_partition_constraintdef,f,s,t,f,0,0,25,26 3409,time_hash_extended,f,i,t,f,0,0,20,1083+20
3410,timetz_hash_extended,f,i,t,f,0,0,20,1266+20 3411,timestamp_hash_extended,f,i,t,f,0,0,20,1114+20
3412,uuid_hash_extended,f,i,t,f,0,0,20,2950+20 3413,pg_lsn_hash_extended,f,i,t,f,0,0,20,3220+20
3414,hashenumextended,f,i,t,f,0,0,20,3500+20 3415,pg_get_statisticsobjdef,f,s,t,f,0,0,25,26
3416,jsonb_hash_extended,f,i,t,f,0,0,20,3802+20 3417,hash_range_extended,f,i,t,f,0,0,20,3831+20
3418,interval_hash_extended,f,i,t,f,0,0,20,1186+20 3419,sha224,f,i,t,f,0,0,17,17 3420,sha256,f,i,t,f,0,0,17,17
3421,sha384,f,i,t,f,0,0,17,17 3422,sha512,f,i,t,f,0,0,17,17 3423,pg_partition_tree,f,v,t,t,0,0,2249,2205
3424,pg_partition_root,f,i,t,f,0,0,2205,2205 3425,pg_partition_ancestors,f,v,t,t,0,0,2205,2205
3426,pg_stat_get_db_checksum_failures,f,s,t,f,0,0,20,26 3428,pg_stat_get_db_checksum_last_failure,f,s,t,f,0,0,1184,26
3432,gen_random_uuid,f,v,t,f,0,0,2950, 3436,pg_promote,f,v,t,f,0,2,16,16+23 3441,pg_control_system,f,v,t,f,0,0,2249,
3442,pg_control_checkpoint,f,v,t,f,0,0,2249, 3443,pg_control_recovery,f,v,t,f,0,0,2249,
3444,pg_control_init,f,v,t,f,0,0,2249, 3445,pg_import_system_collations,f,v,t,f,0,0,23,4089
3448,pg_collation_actual_version,f,v,t,f,0,0,25,26 3449,numeric,f,i,t,f,0,0,1700,3802 3450,int2,f,i,t,f,0,0,21,3802
3451,int4,f,i,t,f,0,0,23,3802 3452,int8,f,i,t,f,0,0,20,3802 3453,float4,f,i,t,f,0,0,700,3802
3454,pg_filenode_relation,f,s,t,f,0,0,2205,26+26 3457,lo_from_bytea,f,v,t,f,0,0,26,26+17 3458,lo_get,f,v,t,f,0,0,17,26
3459,lo_get,f,v,t,f,0,0,17,26+20+23 3460,lo_put,f,v,t,f,0,0,2278,26+20+17
3461,make_timestamp,f,i,t,f,0,0,1114,23+23+23+23+23+701 3462,make_timestamptz,f,s,t,f,0,0,1184,23+23+23+23+23+701
3463,make_timestamptz,f,s,t,f,0,0,1184,23+23+23+23+23+701+25 3464,make_interval,f,i,t,f,0,7,1186,23+23+23+23+23+23+701
3465,jsonb_array_elements_text,f,i,t,t,0,0,25,3802 3475,jsonb_populate_recordset,f,s,f,t,0,0,2283,2283+3802
3476,to_regoperator,f,s,t,f,0,0,2204,25 3478,jsonb_object_field,f,i,t,f,0,0,3802,3802+25
3479,to_regprocedure,f,s,t,f,0,0,2202,25 3480,gin_compare_jsonb,f,i,t,f,0,0,23,25+25
3490,jsonb_to_record,f,s,t,f,0,0,2249,3802 3491,jsonb_to_recordset,f,s,f,t,0,0,2249,3802
3493,to_regtype,f,s,t,f,0,0,2206,25 3494,to_regproc,f,s,t,f,0,0,24,25 3495,to_regclass,f,s,t,f,0,0,2205,25
3504,anyenum_in,f,i,t,f,0,0,3500,2275 3505,anyenum_out,f,s,t,f,0,0,2275,3500 3506,enum_in,f,s,t,f,0,0,3500,2275+26
3507,enum_out,f,s,t,f,0,0,2275,3500 3508,enum_eq,f,i,t,f,0,0,16,3500+3500 3509,enum_ne,f,i,t,f,0,0,16,3500+3500
3510,enum_lt,f,i,t,f,0,0,16,3500+3500 3511,enum_gt,f,i,t,f,0,0,16,3500+3500 3512,enum_le,f,i,t,f,0,0,16,3500+3500
3513,enum_ge,f,i,t,f,0,0,16,3500+3500 3514,enum_cmp,f,i,t,f,0,0,23,3500+3500 3515,hashenum,f,i,t,f,0,0,23,3500
3524,enum_smaller,f,i,t,f,0,0,3500,3500+3500 3525,enum_larger,f,i,t,f,0,0,3500,3500+3500 3526,max,a,i,f,f,0,0,3500,3500
3527,min,a,i,f,f,0,0,3500,3500 3528,enum_first,f,s,f,f,0,0,3500,3500 3529,enum_last,f,s,f,f,0,0,3500,3500
3530,enum_range,f,s,f,f,0,0,2277,3500+3500 3531,enum_range,f,s,f,f,0,0,2277,3500 3532,enum_recv,f,s,t,f,0,0,3500,2281+26
3533,enum_send,f,s,t,f,0,0,17,3500 3537,pg_describe_object,f,s,t,f,0,0,25,26+26+23 3538,string_agg,a,i,f,f,0,0,25,25+25
3539,format,f,s,f,f,2276,0,25,25+2276 3540,format,f,s,f,f,0,0,25,25 3545,string_agg,a,i,f,f,0,0,17,17+17
3546,int8dec,f,i,t,f,0,0,20,20 3547,int8dec_any,f,i,t,f,0,0,20,20+2276
3549,interval_accum_inv,f,i,t,f,0,0,1187,1187+1186 3551,network_overlap,f,i,t,f,0,0,16,869+869
3556,bool,f,i,t,f,0,0,16,3802 3562,network_larger,f,i,t,f,0,0,869,869+869 3563,network_smaller,f,i,t,f,0,0,869,869+869
3564,max,a,i,f,f,0,0,869,869 3565,min,a,i,f,f,0,0,869,869 3566,pg_event_trigger_dropped_objects,f,s,t,t,0,0,2249,
3570,int2_avg_accum_inv,f,i,t,f,0,0,1016,1016+21 3571,int4_avg_accum_inv,f,i,t,f,0,0,1016,1016+23
3572,int2int4_sum,f,i,t,f,0,0,20,1016 3577,pg_logical_emit_message,f,v,t,f,0,0,3220,16+25+25
3578,pg_logical_emit_message,f,v,t,f,0,0,3220,16+25+17 3579,jsonb_insert,f,i,t,f,0,1,3802,3802+1009+3802+16
3581,pg_xact_commit_timestamp,f,v,t,f,0,0,1184,28 3582,binary_upgrade_set_next_pg_type_oid,f,v,t,f,0,0,2278,26
3583,pg_last_committed_xact,f,v,t,f,0,0,2249, 3584,binary_upgrade_set_next_array_pg_type_oid,f,v,t,f,0,0,2278,26
3586,binary_upgrade_set_next_heap_pg_class_oid,f,v,t,f,0,0,2278,26
3587,binary_upgrade_set_next_index_pg_class_oid,f,v,t,f,0,0,2278,26
3588,binary_upgrade_set_next_toast_pg_class_oid,f,v,t,f,0,0,2278,26
3589,binary_upgrade_set_next_pg_enum_oid,f,v,t,f,0,0,2278,26
3590,binary_upgrade_set_next_pg_authid_oid,f,v,t,f,0,0,2278,26
3591,binary_upgrade_create_empty_extension,f,v,f,f,0,0,2278,25+25+16+25+1028+1009+1009
3594,event_trigger_in,f,i,f,f,0,0,3838,2275 3595,event_trigger_out,f,i,t,f,0,0,2275,3838
3610,tsvectorin,f,i,t,f,0,0,3614,2275 3611,tsvectorout,f,i,t,f,0,0,2275,3614 3612,tsqueryin,f,i,t,f,0,0,3615,2275
3613,tsqueryout,f,i,t,f,0,0,2275,3615 3616,tsvector_lt,f,i,t,f,0,0,16,3614+3614
3617,tsvector_le,f,i,t,f,0,0,16,3614+3614 3618,tsvector_eq,f,i,t,f,0,0,16,3614+3614
3619,tsvector_ne,f,i,t,f,0,0,16,3614+3614 3620,tsvector_ge,f,i,t,f,0,0,16,3614+3614
3621,tsvector_gt,f,i,t,f,0,0,16,3614+3614 3622,tsvector_cmp,f,i,t,f,0,0,23,3614+3614 3623,strip,f,i,t,f,0,0,3614,3614
3624,setweight,f,i,t,f,0,0,3614,3614+18 3625,tsvector_concat,f,i,t,f,0,0,3614,3614+3614
3634,ts_match_vq,f,i,t,f,0,0,16,3614+3615 3635,ts_match_qv,f,i,t,f,0,0,16,3615+3614
3638,tsvectorsend,f,i,t,f,0,0,17,3614 3639,tsvectorrecv,f,i,t,f,0,0,3614,2281 3640,tsquerysend,f,i,t,f,0,0,17,3615
3641,tsqueryrecv,f,i,t,f,0,0,3615,2281 3662,tsquery_lt,f,i,t,f,0,0,16,3615+3615 3663,tsquery_le,f,i,t,f,0,0,16,3615+3615
3664,tsquery_eq,f,i,t,f,0,0,16,3615+3615 3665,tsquery_ne,f,i,t,f,0,0,16,3615+3615
3666,tsquery_ge,f,i,t,f,0,0,16,3615+3615 3667,tsquery_gt,f,i,t,f,0,0,16,3615+3615
3668,tsquery_cmp,f,i,t,f,0,0,23,3615+3615 3669,tsquery_and,f,i,t,f,0,0,3615,3615+3615
3670,tsquery_or,f,i,t,f,0,0,3615,3615+3615 3671,tsquery_not,f,i,t,f,0,0,3615,3615 3672,numnode,f,i,t,f,0,0,23,3615
3673,querytree,f,i,t,f,0,0,25,3615 3684,ts_rewrite,f,i,t,f,0,0,3615,3615+3615+3615
3685,ts_rewrite,f,v,t,f,0,0,3615,3615+25 3688,ts_typanalyze,f,s,t,f,0,0,16,2281 3689,ts_stat,f,v,t,t,0,0,2249,25
3690,ts_stat,f,v,t,t,0,0,2249,25+25 3691,tsq_mcontains,f,i,t,f,0,0,16,3615+3615
3692,tsq_mcontained,f,i,t,f,0,0,16,3615+3615 3696,starts_with,f,i,t,f,0,0,16,25+25
3703,ts_rank,f,i,t,f,0,0,700,1021+3614+3615+23 3704,ts_rank,f,i,t,f,0,0,700,1021+3614+3615
3705,ts_rank,f,i,t,f,0,0,700,3614+3615+23 3706,ts_rank,f,i,t,f,0,0,700,3614+3615
3707,ts_rank_cd,f,i,t,f,0,0,700,1021+3614+3615+23 3708,ts_rank_cd,f,i,t,f,0,0,700,1021+3614+3615
3709,ts_rank_cd,f,i,t,f,0,0,700,3614+3615+23 3710,ts_rank_cd,f,i,t,f,0,0,700,3614+3615 3711,length,f,i,t,f,0,0,23,3614
3713,ts_token_type,f,i,t,t,0,0,2249,26 3714,ts_token_type,f,s,t,t,0,0,2249,25 3715,ts_parse,f,i,t,t,0,0,2249,26+25
3716,ts_parse,f,s,t,t,0,0,2249,25+25 3724,gin_cmp_tslexeme,f,i,t,f,0,0,23,25+25 3749,to_tsvector,f,s,t,f,0,0,3614,25
3750,to_tsquery,f,s,t,f,0,0,3615,25 3751,plainto_tsquery,f,s,t,f,0,0,3615,25
3752,tsvector_update_trigger,f,v,f,f,0,0,2279, 3753,tsvector_update_trigger_column,f,v,f,f,0,0,2279,
3754,ts_headline,f,s,t,f,0,0,25,25+3615+25 3755,ts_headline,f,s,t,f,0,0,25,25+3615
3756,pg_ts_parser_is_visible,f,s,t,f,0,0,16,26 3757,pg_ts_dict_is_visible,f,s,t,f,0,0,16,26
3758,pg_ts_config_is_visible,f,s,t,f,0,0,16,26 3760,ts_match_tt,f,s,t,f,0,0,16,25+25
3761,ts_match_tq,f,s,t,f,0,0,16,25+3615 3768,pg_ts_template_is_visible,f,s,t,f,0,0,16,26
3775,pg_stat_reset_shared,f,v,t,f,0,0,2278,25 3776,pg_stat_reset_single_table_counters,f,v,t,f,0,0,2278,26
3777,pg_stat_reset_single_function_counters,f,v,t,f,0,0,2278,26 3778,pg_tablespace_location,f,s,t,f,0,0,25,26
3779,pg_create_physical_replication_slot,f,v,t,f,0,2,2249,19+16+16 3780,pg_drop_replication_slot,f,v,t,f,0,0,2278,19
3781,pg_get_replication_slots,f,s,f,t,0,0,2249, 3782,pg_logical_slot_get_changes,f,v,f,t,25,1,2249,19+3220+23+1009
3783,pg_logical_slot_get_binary_changes,f,v,f,t,25,1,2249,19+3220+23+1009
3784,pg_logical_slot_peek_changes,f,v,f,t,25,1,2249,19+3220+23+1009
3785,pg_logical_slot_peek_binary_changes,f,v,f,t,25,1,2249,19+3220+23+1009
3786,pg_create_logical_replication_slot,f,v,t,f,0,2,2249,19+19+16+16 3787,to_jsonb,f,s,t,f,0,0,3802,2283
3788,pg_stat_get_snapshot_timestamp,f,s,t,f,0,0,1184, 3789,gin_clean_pending_list,f,v,t,f,0,0,20,2205
3800,pg_current_logfile,f,v,f,f,0,0,25, 3801,pg_current_logfile,f,v,f,f,0,0,25,25 3803,jsonb_send,f,i,t,f,0,0,17,3802
3804,jsonb_out,f,i,t,f,0,0,2275,3802 3805,jsonb_recv,f,i,t,f,0,0,3802,2281 3806,jsonb_in,f,i,t,f,0,0,3802,2275
3808,pg_get_function_arg_default,f,s,t,f,0,0,25,26+23 3809,pg_export_snapshot,f,v,t,f,0,0,25,
3810,pg_is_in_recovery,f,v,t,f,0,0,16, 3811,money,f,s,t,f,0,0,790,23 3812,money,f,s,t,f,0,0,790,20
3815,pg_collation_is_visible,f,s,t,f,0,0,16,26 3816,array_typanalyze,f,s,t,f,0,0,16,2281
3819,pg_get_multixact_members,f,v,t,t,0,0,2249,28 3820,pg_last_wal_receive_lsn,f,v,t,f,0,0,3220,
3821,pg_last_wal_replay_lsn,f,v,t,f,0,0,3220, 3822,cash_div_cash,f,i,t,f,0,0,701,790+790
3823,numeric,f,s,t,f,0,0,1700,790 3824,money,f,s,t,f,0,0,790,1700 3826,pg_read_file,f,v,t,f,0,0,25,25
3827,pg_read_binary_file,f,v,t,f,0,0,17,25+20+20 3828,pg_read_binary_file,f,v,t,f,0,0,17,25
3829,pg_opfamily_is_visible,f,s,t,f,0,0,16,26 3830,pg_last_xact_replay_timestamp,f,v,t,f,0,0,1184,
3832,anyrange_in,f,s,t,f,0,0,3831,2275+26+23 3833,anyrange_out,f,s,t,f,0,0,2275,3831
3834,range_in,f,s,t,f,0,0,3831,2275+26+23 3835,range_out,f,s,t,f,0,0,2275,3831
3836,range_recv,f,s,t,f,0,0,3831,2281+26+23 3837,range_send,f,s,t,f,0,0,17,3831
3839,pg_identify_object,f,s,t,f,0,0,2249,26+26+23 3840,int4range,f,i,f,f,0,0,3904,23+23
3841,int4range,f,i,f,f,0,0,3904,23+23+25 3842,pg_relation_is_updatable,f,s,t,f,0,0,23,2205+16
3843,pg_column_is_updatable,f,s,t,f,0,0,16,2205+21+16 3844,numrange,f,i,f,f,0,0,3906,1700+1700
3845,numrange,f,i,f,f,0,0,3906,1700+1700+25 3846,make_date,f,i,t,f,0,0,1082,23+23+23
3847,make_time,f,i,t,f,0,0,1083,23+23+701 3848,lower,f,i,t,f,0,0,2283,3831 3849,upper,f,i,t,f,0,0,2283,3831
3850,isempty,f,i,t,f,0,0,16,3831 3851,lower_inc,f,i,t,f,0,0,16,3831 3852,upper_inc,f,i,t,f,0,0,16,3831
3853,lower_inf,f,i,t,f,0,0,16,3831 3854,upper_inf,f,i,t,f,0,0,16,3831 3855,range_eq,f,i,t,f,0,0,16,3831+3831
3856,range_ne,f,i,t,f,0,0,16,3831+3831 3857,range_overlaps,f,i,t,f,0,0,16,3831+3831
3858,range_contains_elem,f,i,t,f,0,0,16,3831+2283 3859,range_contains,f,i,t,f,0,0,16,3831+3831
3860,elem_contained_by_range,f,i,t,f,0,0,16,2283+3831 3861,range_contained_by,f,i,t,f,0,0,16,3831+3831
3862,range_adjacent,f,i,t,f,0,0,16,3831+3831 3863,range_before,f,i,t,f,0,0,16,3831+3831
3864,range_after,f,i,t,f,0,0,16,3831+3831 3865,range_overleft,f,i,t,f,0,0,16,3831+3831
3866,range_overright,f,i,t,f,0,0,16,3831+3831 3867,range_union,f,i,t,f,0,0,3831,3831+3831
3868,range_intersect,f,i,t,f,0,0,3831,3831+3831 3869,range_minus,f,i,t,f,0,0,3831,3831+3831
3870,range_cmp,f,i,t,f,0,0,23,3831+3831 3871,range_lt,f,i,t,f,0,0,16,3831+3831 3872,range_le,f,i,t,f,0,0,16,3831+3831
3873,range_ge,f,i,t,f,0,0,16,3831+3831 3874,range_gt,f,i,t,f,0,0,16,3831+3831
3878,pg_replication_slot_advance,f,v,t,f,0,0,2249,19+3220 3902,hash_range,f,i,t,f,0,0,23,3831
3914,int4range_canonical,f,i,t,f,0,0,3904,3904 3915,daterange_canonical,f,i,t,f,0,0,3912,3912
3916,range_typanalyze,f,s,t,f,0,0,16,2281 3922,int4range_subdiff,f,i,t,f,0,0,701,23+23
3923,int8range_subdiff,f,i,t,f,0,0,701,20+20 3924,numrange_subdiff,f,i,t,f,0,0,701,1700+1700
3925,daterange_subdiff,f,i,t,f,0,0,701,1082+1082 3928,int8range_canonical,f,i,t,f,0,0,3926,3926
3929,tsrange_subdiff,f,i,t,f,0,0,701,1114+1114 3930,tstzrange_subdiff,f,i,t,f,0,0,701,1184+1184
3931,jsonb_object_keys,f,i,t,t,0,0,25,3802 3932,jsonb_each_text,f,i,t,t,0,0,2249,3802
3933,tsrange,f,i,f,f,0,0,3908,1114+1114 3934,tsrange,f,i,f,f,0,0,3908,1114+1114+25
3935,pg_sleep_for,f,v,t,f,0,0,2278,1186 3936,pg_sleep_until,f,v,t,f,0,0,2278,1184
3937,tstzrange,f,i,f,f,0,0,3910,1184+1184 3938,tstzrange,f,i,f,f,0,0,3910,1184+1184+25 3939,mxid_age,f,s,t,f,0,0,23,28
3940,jsonb_extract_path_text,f,i,t,f,25,0,25,3802+1009 3941,daterange,f,i,f,f,0,0,3912,1082+1082
3942,daterange,f,i,f,f,0,0,3912,1082+1082+25 3943,acldefault,f,i,t,f,0,0,1034,18+26
3945,int8range,f,i,f,f,0,0,3926,20+20 3946,int8range,f,i,f,f,0,0,3926,20+20+25
3947,json_object_field,f,i,t,f,0,0,114,114+25 3948,json_object_field_text,f,i,t,f,0,0,25,114+25
3949,json_array_element,f,i,t,f,0,0,114,114+23 3950,json_array_element_text,f,i,t,f,0,0,25,114+23
3951,json_extract_path,f,i,t,f,25,0,114,114+1009 3952,brin_summarize_new_values,f,v,t,f,0,0,23,2205
3953,json_extract_path_text,f,i,t,f,25,0,25,114+1009 3954,pg_get_object_address,f,s,t,f,0,0,2249,25+1009+1009
3955,json_array_elements,f,i,t,t,0,0,114,114 3956,json_array_length,f,i,t,f,0,0,23,114
3957,json_object_keys,f,i,t,t,0,0,25,114 3958,json_each,f,i,t,t,0,0,2249,114 3959,json_each_text,f,i,t,t,0,0,2249,114
3960,json_populate_record,f,s,f,f,0,1,2283,2283+114+16 3961,json_populate_recordset,f,s,f,t,0,1,2283,2283+114+16
3968,json_typeof,f,i,t,f,0,0,25,114 3969,json_array_elements_text,f,i,t,t,0,0,25,114
3972,percentile_disc,a,i,f,f,0,0,2283,701+2283 3974,percentile_cont,a,i,f,f,0,0,701,701+701
3976,percentile_cont,a,i,f,f,0,0,1186,701+1186 3978,percentile_disc,a,i,f,f,0,0,2277,1022+2283
3980,percentile_cont,a,i,f,f,0,0,1022,1022+701 3982,percentile_cont,a,i,f,f,0,0,1187,1022+1186
3984,mode,a,i,f,f,0,0,2283,2283 3986,rank,a,i,f,f,2276,0,20,2276 3988,percent_rank,a,i,f,f,2276,0,701,2276
3990,cume_dist,a,i,f,f,2276,0,701,2276 3992,dense_rank,a,i,f,f,2276,0,20,2276
3999,brin_summarize_range,f,v,t,f,0,0,23,2205+20 4001,jsonpath_in,f,i,t,f,0,0,4072,2275
4002,jsonpath_recv,f,i,t,f,0,0,4072,2281 4003,jsonpath_out,f,i,t,f,0,0,2275,4072 4004,jsonpath_send,f,i,t,f,0,0,17,4072
4005,jsonb_path_exists,f,i,t,f,0,2,16,3802+4072+3802+16 4006,jsonb_path_query,f,i,t,t,0,2,3802,3802+4072+3802+16
4007,jsonb_path_query_array,f,i,t,f,0,2,3802,3802+4072+3802+16
4008,jsonb_path_query_first,f,i,t,f,0,2,3802,3802+4072+3802+16 4009,jsonb_path_match,f,i,t,f,0,2,16,3802+4072+3802+16
4010,jsonb_path_exists_opr,f,i,t,f,0,0,16,3802+4072 4011,jsonb_path_match_opr,f,i,t,f,0,0,16,3802+4072
4014,brin_desummarize_range,f,v,t,f,0,0,2278,2205+20 4032,pg_sequence_last_value,f,v,t,f,0,0,20,2205
4038,jsonb_ne,f,i,t,f,0,0,16,3802+3802 4039,jsonb_lt,f,i,t,f,0,0,16,3802+3802 4040,jsonb_gt,f,i,t,f,0,0,16,3802+3802
4041,jsonb_le,f,i,t,f,0,0,16,3802+3802 4042,jsonb_ge,f,i,t,f,0,0,16,3802+3802 4043,jsonb_eq,f,i,t,f,0,0,16,3802+3802
4044,jsonb_cmp,f,i,t,f,0,0,23,3802+3802 4045,jsonb_hash,f,i,t,f,0,0,23,3802 4046,jsonb_contains,f,i,t,f,0,0,16,3802+3802
4047,jsonb_exists,f,i,t,f,0,0,16,3802+25 4048,jsonb_exists_any,f,i,t,f,0,0,16,3802+1009
4049,jsonb_exists_all,f,i,t,f,0,0,16,3802+1009 4050,jsonb_contained,f,i,t,f,0,0,16,3802+3802
4053,array_agg,a,i,f,f,0,0,2277,2277 4057,range_merge,f,i,t,f,0,0,3831,3831+3831 4063,inet_merge,f,i,t,f,0,0,650,869+869
4067,bound_box,f,i,t,f,0,0,603,603+603 4071,inet_same_family,f,i,t,f,0,0,16,869+869
4083,binary_upgrade_set_record_init_privs,f,v,t,f,0,0,2278,16 4084,regnamespacein,f,s,t,f,0,0,4089,2275
4085,regnamespaceout,f,s,t,f,0,0,2275,4089 4086,to_regnamespace,f,s,t,f,0,0,4089,25
4087,regnamespacerecv,f,i,t,f,0,0,4089,2281 4088,regnamespacesend,f,i,t,f,0,0,17,4089 4091,box,f,i,t,f,0,0,603,600
4092,regroleout,f,s,t,f,0,0,2275,4096 4093,to_regrole,f,s,t,f,0,0,4096,25 4094,regrolerecv,f,i,t,f,0,0,4096,2281
4095,regrolesend,f,i,t,f,0,0,17,4096 4098,regrolein,f,s,t,f,0,0,4096,2275 4099,pg_rotate_logfile_old,f,v,t,f,0,0,16,
4100,pg_read_file_old,f,v,t,f,0,0,25,25+20+20 4101,binary_upgrade_set_missing_value,f,v,t,f,0,0,2278,26+25+25
4126,in_range,f,i,t,f,0,0,16,20+20+20+16+16 4127,in_range,f,i,t,f,0,0,16,23+23+20+16+16
4128,in_range,f,i,t,f,0,0,16,23+23+23+16+16 4129,in_range,f,i,t,f,0,0,16,23+23+21+16+16
4130,in_range,f,i,t,f,0,0,16,21+21+20+16+16 4131,in_range,f,i,t,f,0,0,16,21+21+23+16+16
4132,in_range,f,i,t,f,0,0,16,21+21+21+16+16 4133,in_range,f,i,t,f,0,0,16,1082+1082+1186+16+16
4134,in_range,f,i,t,f,0,0,16,1114+1114+1186+16+16 4135,in_range,f,s,t,f,0,0,16,1184+1184+1186+16+16
4136,in_range,f,i,t,f,0,0,16,1186+1186+1186+16+16 4137,in_range,f,i,t,f,0,0,16,1083+1083+1186+16+16
4138,in_range,f,i,t,f,0,0,16,1266+1266+1186+16+16 4139,in_range,f,i,t,f,0,0,16,701+701+701+16+16
4140,in_range,f,i,t,f,0,0,16,700+700+701+16+16 4141,in_range,f,i,t,f,0,0,16,1700+1700+1700+16+16
4187,pg_lsn_larger,f,i,t,f,0,0,3220,3220+3220 4188,pg_lsn_smaller,f,i,t,f,0,0,3220,3220+3220
4189,max,a,i,f,f,0,0,3220,3220 4190,min,a,i,f,f,0,0,3220,3220 4203,ts_headline,f,s,t,f,0,0,3802,3802+3615+25
4204,ts_headline,f,s,t,f,0,0,3802,3802+3615 4207,ts_headline,f,s,t,f,0,0,114,114+3615+25
4208,ts_headline,f,s,t,f,0,0,114,114+3615 4209,to_tsvector,f,s,t,f,0,0,3614,3802 4210,to_tsvector,f,s,t,f,0,0,3614,114
4213,jsonb_to_tsvector,f,s,t,f,0,0,3614,3802+3802 4215,json_to_tsvector,f,s,t,f,0,0,3614,114+3802
4220,pg_copy_physical_replication_slot,f,v,t,f,0,0,2249,19+19+16
4221,pg_copy_physical_replication_slot,f,v,t,f,0,0,2249,19+19
4222,pg_copy_logical_replication_slot,f,v,t,f,0,0,2249,19+19+16+19
4223,pg_copy_logical_replication_slot,f,v,t,f,0,0,2249,19+19+16
4224,pg_copy_logical_replication_slot,f,v,t,f,0,0,2249,19+19 4226,anycompatiblemultirange_in,f,s,t,f,0,0,4538,2275+26+23
4227,anycompatiblemultirange_out,f,s,t,f,0,0,2275,4538 4228,range_merge,f,i,t,f,0,0,3831,4537
4229,anymultirange_in,f,s,t,f,0,0,4537,2275+26+23 4230,anymultirange_out,f,s,t,f,0,0,2275,4537
4231,multirange_in,f,s,t,f,0,0,4537,2275+26+23 4232,multirange_out,f,s,t,f,0,0,2275,4537
4233,multirange_recv,f,s,t,f,0,0,4537,2281+26+23 4234,multirange_send,f,s,t,f,0,0,17,4537
4235,lower,f,i,t,f,0,0,2283,4537 4236,upper,f,i,t,f,0,0,2283,4537 4237,isempty,f,i,t,f,0,0,16,4537
4238,lower_inc,f,i,t,f,0,0,16,4537 4239,upper_inc,f,i,t,f,0,0,16,4537 4240,lower_inf,f,i,t,f,0,0,16,4537
4241,upper_inf,f,i,t,f,0,0,16,4537 4242,multirange_typanalyze,f,s,t,f,0,0,16,2281
4244,multirange_eq,f,i,t,f,0,0,16,4537+4537 4245,multirange_ne,f,i,t,f,0,0,16,4537+4537
4246,range_overlaps_multirange,f,i,t,f,0,0,16,3831+4537 4247,multirange_overlaps_range,f,i,t,f,0,0,16,4537+3831
4248,multirange_overlaps_multirange,f,i,t,f,0,0,16,4537+4537 4249,multirange_contains_elem,f,i,t,f,0,0,16,4537+2283
4250,multirange_contains_range,f,i,t,f,0,0,16,4537+3831 4251,multirange_contains_multirange,f,i,t,f,0,0,16,4537+4537
4252,elem_contained_by_multirange,f,i,t,f,0,0,16,2283+4537 4253,range_contained_by_multirange,f,i,t,f,0,0,16,3831+4537
4254,multirange_contained_by_multirange,f,i,t,f,0,0,16,4537+4537 4255,range_adjacent_multirange,f,i,t,f,0,0,16,3831+4537
4256,multirange_adjacent_multirange,f,i,t,f,0,0,16,4537+4537 4257,multirange_adjacent_range,f,i,t,f,0,0,16,4537+3831
4258,range_before_multirange,f,i,t,f,0,0,16,3831+4537 4259,multirange_before_range,f,i,t,f,0,0,16,4537+3831
4260,multirange_before_multirange,f,i,t,f,0,0,16,4537+4537 4261,range_after_multirange,f,i,t,f,0,0,16,3831+4537
4262,multirange_after_range,f,i,t,f,0,0,16,4537+3831 4263,multirange_after_multirange,f,i,t,f,0,0,16,4537+4537
4264,range_overleft_multirange,f,i,t,f,0,0,16,3831+4537 4265,multirange_overleft_range,f,i,t,f,0,0,16,4537+3831
4266,multirange_overleft_multirange,f,i,t,f,0,0,16,4537+4537 4267,range_overright_multirange,f,i,t,f,0,0,16,3831+4537
4268,multirange_overright_range,f,i,t,f,0,0,16,4537+3831 4269,multirange_overright_multirange,f,i,t,f,0,0,16,4537+4537
4270,multirange_union,f,i,t,f,0,0,4537,4537+4537 4271,multirange_minus,f,i,t,f,0,0,4537,4537+4537
4272,multirange_intersect,f,i,t,f,0,0,4537,4537+4537 4273,multirange_cmp,f,i,t,f,0,0,23,4537+4537
4274,multirange_lt,f,i,t,f,0,0,16,4537+4537 4275,multirange_le,f,i,t,f,0,0,16,4537+4537
4276,multirange_ge,f,i,t,f,0,0,16,4537+4537 4277,multirange_gt,f,i,t,f,0,0,16,4537+4537
4278,hash_multirange,f,i,t,f,0,0,23,4537 4279,hash_multirange_extended,f,i,t,f,0,0,20,4537+20
4298,multirange,f,i,t,f,0,0,4537,3831 4301,range_agg,a,i,f,f,0,0,4537,3831 4350,normalize,f,i,t,f,0,1,25,25+25
4351,is_normalized,f,i,t,f,0,1,16,25+25 4388,multirange_intersect_agg_transfn,f,i,t,f,0,0,4537,4537+4537
4389,range_intersect_agg,a,i,f,f,0,0,4537,4537 4390,binary_upgrade_set_next_multirange_pg_type_oid,f,v,t,f,0,0,2278,26
4391,binary_upgrade_set_next_multirange_array_pg_type_oid,f,v,t,f,0,0,2278,26
4401,range_intersect_agg_transfn,f,i,t,f,0,0,3831,3831+3831 4450,range_intersect_agg,a,i,f,f,0,0,3831,3831
4541,range_contains_multirange,f,i,t,f,0,0,16,3831+4537 4542,multirange_contained_by_range,f,i,t,f,0,0,16,4537+3831
4543,pg_log_backend_memory_contexts,f,v,t,f,0,0,16,23 4545,binary_upgrade_set_next_heap_relfilenode,f,v,t,f,0,0,2278,26
4546,binary_upgrade_set_next_index_relfilenode,f,v,t,f,0,0,2278,26
4547,binary_upgrade_set_next_toast_relfilenode,f,v,t,f,0,0,2278,26
4548,binary_upgrade_set_next_pg_tablespace_oid,f,v,t,f,0,0,2278,26
4551,binary_upgrade_set_next_attribute_versions,f,v,t,f,0,0,2278,3221
4566,pg_event_trigger_table_rewrite_oid,f,s,t,f,0,0,26, 4567,pg_event_trigger_table_rewrite_reason,f,s,t,f,0,0,23,
4568,pg_event_trigger_ddl_commands,f,s,t,t,0,0,2249, 5001,phraseto_tsquery,f,s,t,f,0,0,3615,25
5003,tsquery_phrase,f,i,t,f,0,0,3615,3615+3615 5004,tsquery_phrase,f,i,t,f,0,0,3615,3615+3615+23
5009,websearch_to_tsquery,f,s,t,f,0,0,3615,25 5011,spg_poly_quad_compress,f,i,t,f,0,0,603,604
5022,pg_lsn_pli,f,i,t,f,0,0,3220,3220+1700 5023,numeric_pl_pg_lsn,f,i,t,f,0,0,3220,1700+3220
5024,pg_lsn_mii,f,i,t,f,0,0,3220,3220+1700 5028,satisfies_hash_partition,f,i,f,f,2276,0,16,26+23+23+2276
5029,pg_ls_tmpdir,f,v,t,t,0,0,2249, 5030,pg_ls_tmpdir,f,v,t,t,0,0,2249,26 5031,pg_ls_archive_statusdir,f,v,t,t,0,0,2249,
5042,min_scale,f,i,t,f,0,0,23,1700 5043,trim_scale,f,i,t,f,0,0,1700,1700 5044,gcd,f,i,t,f,0,0,23,23+23
5045,gcd,f,i,t,f,0,0,20,20+20 5046,lcm,f,i,t,f,0,0,23,23+23 5047,lcm,f,i,t,f,0,0,20,20+20
5048,gcd,f,i,t,f,0,0,1700,1700+1700 5049,lcm,f,i,t,f,0,0,1700,1700+1700 5050,btvarstrequalimage,f,i,t,f,0,0,16,26
5051,btequalimage,f,i,t,f,0,0,16,26 5052,pg_get_shmem_allocations,f,v,t,t,0,0,2249,
5053,pg_stat_get_ins_since_vacuum,f,s,t,f,0,0,20,26 5054,jsonb_set_lax,f,i,f,f,0,2,3802,3802+1009+3802+16+25
5086,anycompatible_in,f,i,t,f,0,0,5077,2275 5087,anycompatible_out,f,i,t,f,0,0,2275,5077
5088,anycompatiblearray_in,f,i,t,f,0,0,5078,2275 5089,anycompatiblearray_out,f,s,t,f,0,0,2275,5078
5090,anycompatiblearray_recv,f,s,t,f,0,0,5078,2281 5091,anycompatiblearray_send,f,s,t,f,0,0,17,5078
5092,anycompatiblenonarray_in,f,i,t,f,0,0,5079,2275 5093,anycompatiblenonarray_out,f,i,t,f,0,0,2275,5079
5094,anycompatiblerange_in,f,s,t,f,0,0,5080,2275+26+23 5095,anycompatiblerange_out,f,s,t,f,0,0,2275,5080
6003,pg_replication_origin_create,f,v,t,f,0,0,26,25 6004,pg_replication_origin_drop,f,v,t,f,0,0,2278,25
6005,pg_replication_origin_oid,f,s,t,f,0,0,26,25 6006,pg_replication_origin_session_setup,f,v,t,f,0,0,2278,25
6007,pg_replication_origin_session_reset,f,v,t,f,0,0,2278, 6008,pg_replication_origin_session_is_setup,f,v,t,f,0,0,16,
6009,pg_replication_origin_session_progress,f,v,t,f,0,0,3220,16
6010,pg_replication_origin_xact_setup,f,v,t,f,0,0,2278,3220+1184 6011,pg_replication_origin_xact_reset,f,v,t,f,0,0,2278,
6012,pg_replication_origin_advance,f,v,t,f,0,0,2278,25+3220 6013,pg_replication_origin_progress,f,v,t,f,0,0,3220,25+16
6014,pg_show_replication_origin_status,f,v,f,t,0,0,2249, 6098,jsonb_subscript_handler,f,i,t,f,0,0,2281,2281
6103,pg_lsn,f,i,t,f,0,0,3220,1700 6118,pg_stat_get_subscription,f,s,f,t,0,0,2249,26
6119,pg_get_publication_tables,f,s,t,t,0,0,2249,25 6120,pg_get_replica_identity_index,f,s,t,f,0,0,2205,2205
6121,pg_relation_is_publishable,f,s,t,f,0,0,16,2205 6159,pg_get_catalog_foreign_keys,f,s,t,t,0,0,2249,
6160,string_to_table,f,i,f,t,0,0,25,25+25 6161,string_to_table,f,i,f,t,0,0,25,25+25+25 6163,bit_count,f,i,t,f,0,0,20,17
6164,bit_xor,a,i,f,f,0,0,21,21 6165,bit_xor,a,i,f,f,0,0,23,23 6166,bit_xor,a,i,f,f,0,0,20,20
6168,pg_xact_commit_timestamp_origin,f,v,t,f,0,0,2249,28 6169,pg_stat_get_replication_slot,f,s,t,f,0,0,2249,25
6170,pg_stat_reset_replication_slot,f,v,f,f,0,0,2278,25 6172,trim_array,f,i,t,f,0,0,2277,2277+23
6173,pg_get_statisticsobjdef_expressions,f,s,t,f,0,0,1009,26 6174,pg_get_statisticsobjdef_columns,f,s,t,f,0,0,25,26
6177,date_bin,f,i,t,f,0,0,1114,1186+1114+1114 6178,date_bin,f,i,t,f,0,0,1184,1186+1184+1184
6179,array_subscript_handler,f,i,t,f,0,0,2281,2281 6180,raw_array_subscript_handler,f,i,t,f,0,0,2281,2281
6184,ts_debug,f,s,t,t,0,0,2249,25 6185,pg_stat_get_db_session_time,f,s,t,f,0,0,701,26
6186,pg_stat_get_db_active_time,f,s,t,f,0,0,701,26 6187,pg_stat_get_db_idle_in_transaction_time,f,s,t,f,0,0,701,26
6188,pg_stat_get_db_sessions,f,s,t,f,0,0,20,26 6189,pg_stat_get_db_sessions_abandoned,f,s,t,f,0,0,20,26
6190,pg_stat_get_db_sessions_fatal,f,s,t,f,0,0,20,26 6191,pg_stat_get_db_sessions_killed,f,s,t,f,0,0,20,26
6192,hash_record,f,i,t,f,0,0,23,2249 6193,hash_record_extended,f,i,t,f,0,0,20,2249+20 6195,ltrim,f,i,t,f,0,0,17,17+17
6196,rtrim,f,i,t,f,0,0,17,17+17 6197,pg_get_function_sqlbody,f,s,t,f,0,0,25,26 6198,unistr,f,i,t,f,0,0,25,25
6199,extract,f,i,t,f,0,0,1700,25+1082 6200,extract,f,i,t,f,0,0,1700,25+1083 6201,extract,f,i,t,f,0,0,1700,25+1266
6202,extract,f,i,t,f,0,0,1700,25+1114 6203,extract,f,s,t,f,0,0,1700,25+1184 6204,extract,f,i,t,f,0,0,1700,25+1186
6205,has_parameter_privilege,f,s,t,f,0,0,16,19+25+25 6206,has_parameter_privilege,f,s,t,f,0,0,16,26+25+25
6207,has_parameter_privilege,f,s,t,f,0,0,16,25+25 6224,pg_get_wal_resource_managers,f,v,t,t,0,0,2249,
6227,range_agg,a,i,f,f,0,0,4537,4537 6230,pg_stat_have_stats,f,v,t,f,0,0,16,25+26+26
6231,pg_stat_get_subscription_stats,f,s,t,f,0,0,2249,26 6232,pg_stat_reset_subscription_stats,f,v,f,f,0,0,2278,26
6240,pg_settings_get_flags,f,s,t,f,0,0,1009,25 6241,pg_stop_making_pinned_objects,f,v,t,f,0,0,2278,
6248,pg_stat_get_recovery_prefetch,f,v,t,t,0,0,2249, 6249,pg_database_collation_actual_version,f,v,t,f,0,0,25,26
6250,pg_ident_file_mappings,f,v,t,t,0,0,2249, 6251,regexp_replace,f,i,t,f,0,0,25,25+25+25+23+23+25
6252,regexp_replace,f,i,t,f,0,0,25,25+25+25+23+23 6253,regexp_replace,f,i,t,f,0,0,25,25+25+25+23
6254,regexp_count,f,i,t,f,0,0,23,25+25 6255,regexp_count,f,i,t,f,0,0,23,25+25+23
6256,regexp_count,f,i,t,f,0,0,23,25+25+23+25 6257,regexp_instr,f,i,t,f,0,0,23,25+25
6258,regexp_instr,f,i,t,f,0,0,23,25+25+23 6259,regexp_instr,f,i,t,f,0,0,23,25+25+23+23
6260,regexp_instr,f,i,t,f,0,0,23,25+25+23+23+23 6261,regexp_instr,f,i,t,f,0,0,23,25+25+23+23+23+25
6262,regexp_instr,f,i,t,f,0,0,23,25+25+23+23+23+25+23 6263,regexp_like,f,i,t,f,0,0,16,25+25
6264,regexp_like,f,i,t,f,0,0,16,25+25+25 6265,regexp_substr,f,i,t,f,0,0,25,25+25
6266,regexp_substr,f,i,t,f,0,0,25,25+25+23 6267,regexp_substr,f,i,t,f,0,0,25,25+25+23+23
6268,regexp_substr,f,i,t,f,0,0,25,25+25+23+23+25 6269,regexp_substr,f,i,t,f,0,0,25,25+25+23+23+25+23
6270,pg_ls_logicalsnapdir,f,v,t,t,0,0,2249, 6271,pg_ls_logicalmapdir,f,v,t,t,0,0,2249,
6272,pg_ls_replslotdir,f,v,t,t,0,0,2249,25

pg_operator oid,oprname,oprkind,oprcanmerge,oprcanhash,oprleft,oprright,oprresult,oprcom,oprnegate,oprcode
15,=,b,t,t,23,20,16,416,36,852 36,<>,b,f,f,23,20,16,417,15,853 37,<,b,f,f,23,20,16,419,82,854
58,<,b,f,f,16,16,16,59,1695,56 59,>,b,f,f,16,16,16,58,1694,57 76,>,b,f,f,23,20,16,418,80,855
80,<=,b,f,f,23,20,16,430,76,856 82,>=,b,f,f,23,20,16,420,37,857 85,<>,b,f,f,16,16,16,85,91,84
91,=,b,t,t,16,16,16,91,85,60 92,=,b,t,t,18,18,16,92,630,61 93,=,b,t,t,19,19,16,93,643,62 94,=,b,t,t,21,21,16,94,519,63
95,<,b,f,f,21,21,16,520,524,64 96,=,b,t,t,23,23,16,96,518,65 97,<,b,f,f,23,23,16,521,525,66
98,=,b,t,t,25,25,16,98,531,67 254,=,b,t,t,19,25,16,260,259,240 255,<,b,f,f,19,25,16,264,257,241
256,<=,b,f,f,19,25,16,263,258,242 257,>=,b,f,f,19,25,16,262,255,243 258,>,b,f,f,19,25,16,261,256,244
259,<>,b,f,f,19,25,16,265,254,245 260,=,b,t,t,25,19,16,254,265,247 261,<,b,f,f,25,19,16,258,263,248
262,<=,b,f,f,25,19,16,257,264,249 263,>=,b,f,f,25,19,16,256,261,250 264,>,b,f,f,25,19,16,255,262,251
265,<>,b,f,f,25,19,16,259,260,252 349,||,b,f,f,5078,5077,5078,0,0,378 352,=,b,f,t,28,28,16,352,3315,68
353,=,b,f,f,28,23,16,0,3316,1319 374,||,b,f,f,5077,5078,5078,0,0,379 375,||,b,f,f,5078,5078,5078,0,0,383
410,=,b,t,t,20,20,16,410,411,467 411,<>,b,f,f,20,20,16,411,410,468 412,<,b,f,f,20,20,16,413,415,469
413,>,b,f,f,20,20,16,412,414,470 414,<=,b,f,f,20,20,16,415,413,471 415,>=,b,f,f,20,20,16,414,412,472
416,=,b,t,t,20,23,16,15,417,474 417,<>,b,f,f,20,23,16,36,416,475 418,<,b,f,f,20,23,16,76,430,476
419,>,b,f,f,20,23,16,37,420,477 420,<=,b,f,f,20,23,16,82,419,478 430,>=,b,f,f,20,23,16,80,418,479
433,@>,b,f,f,603,600,16,511,0,193 439,%,b,f,f,20,20,20,0,0,945 473,@,l,f,f,0,20,20,0,0,1230 484,-,l,f,f,0,20,20,0,0,462
485,<<,b,f,f,604,604,16,0,0,341 486,&<,b,f,f,604,604,16,0,0,342 487,&>,b,f,f,604,604,16,0,0,343
488,>>,b,f,f,604,604,16,0,0,344 489,<@,b,f,f,604,604,16,490,0,345 490,@>,b,f,f,604,604,16,489,0,340
491,~=,b,f,f,604,604,16,491,0,339 492,&&,b,f,f,604,604,16,492,0,346 493,<<,b,f,f,603,603,16,0,0,188
494,&<,b,f,f,603,603,16,0,0,189 495,&>,b,f,f,603,603,16,0,0,190 496,>>,b,f,f,603,603,16,0,0,191
497,<@,b,f,f,603,603,16,498,0,192 498,@>,b,f,f,603,603,16,497,0,187 499,~=,b,f,f,603,603,16,499,0,186
500,&&,b,f,f,603,603,16,500,0,125 501,>=,b,f,f,603,603,16,505,504,126 502,>,b,f,f,603,603,16,504,505,127
503,=,b,f,f,603,603,16,503,0,128 504,<,b,f,f,603,603,16,502,501,129 505,<=,b,f,f,603,603,16,501,502,130
506,>^,b,f,f,600,600,16,0,0,131 507,<<,b,f,f,600,600,16,0,0,132 508,>>,b,f,f,600,600,16,0,0,133
509,<^,b,f,f,600,600,16,0,0,134 510,~=,b,f,f,600,600,16,510,713,135 511,<@,b,f,f,600,603,16,433,0,136
512,<@,b,f,f,600,602,16,755,0,137 513,@@,l,f,f,0,603,600,0,0,138 514,*,b,f,f,23,23,23,514,0,141
517,<->,b,f,f,600,600,701,517,0,991 518,<>,b,f,f,23,23,16,518,96,144 519,<>,b,f,f,21,21,16,519,94,145
520,>,b,f,f,21,21,16,95,522,146 521,>,b,f,f,23,23,16,97,523,147 522,<=,b,f,f,21,21,16,524,520,148
523,<=,b,f,f,23,23,16,525,521,149 524,>=,b,f,f,21,21,16,522,95,151 525,>=,b,f,f,23,23,16,523,97,150
526,*,b,f,f,21,21,21,526,0,152 527,/,b,f,f,21,21,21,0,0,153 528,/,b,f,f,23,23,23,0,0,154 529,%,b,f,f,21,21,21,0,0,155
530,%,b,f,f,23,23,23,0,0,156 531,<>,b,f,f,25,25,16,531,98,157 532,=,b,t,t,21,23,16,533,538,158
533,=,b,t,t,23,21,16,532,539,159 534,<,b,f,f,21,23,16,537,542,160 535,<,b,f,f,23,21,16,536,543,161
536,>,b,f,f,21,23,16,535,540,162 537,>,b,f,f,23,21,16,534,541,163 538,<>,b,f,f,21,23,16,539,532,164
539,<>,b,f,f,23,21,16,538,533,165 540,<=,b,f,f,21,23,16,543,536,166 541,<=,b,f,f,23,21,16,542,537,167
542,>=,b,f,f,21,23,16,541,534,168 543,>=,b,f,f,23,21,16,540,535,169 544,*,b,f,f,21,23,23,545,0,170
545,*,b,f,f,23,21,23,544,0,171 546,/,b,f,f,21,23,23,0,0,172 547,/,b,f,f,23,21,23,0,0,173 550,+,b,f,f,21,21,21,550,0,176
551,+,b,f,f,23,23,23,551,0,177 552,+,b,f,f,21,23,23,553,0,178 553,+,b,f,f,23,21,23,552,0,179
554,-,b,f,f,21,21,21,0,0,180 555,-,b,f,f,23,23,23,0,0,181 556,-,b,f,f,21,23,23,0,0,182 557,-,b,f,f,23,21,23,0,0,183
558,-,l,f,f,0,23,23,0,0,212 559,-,l,f,f,0,21,21,0,0,213 584,-,l,f,f,0,700,700,0,0,206 585,-,l,f,f,0,701,701,0,0,220
586,+,b,f,f,700,700,700,586,0,204 587,-,b,f,f,700,700,700,0,0,205 588,/,b,f,f,700,700,700,0,0,203
589,*,b,f,f,700,700,700,589,0,202 590,@,l,f,f,0,700,700,0,0,207 591,+,b,f,f,701,701,701,591,0,218
592,-,b,f,f,701,701,701,0,0,219 593,/,b,f,f,701,701,701,0,0,217 594,*,b,f,f,701,701,701,594,0,216
595,@,l,f,f,0,701,701,0,0,221 596,|/,l,f,f,0,701,701,0,0,230 597,||/,l,f,f,0,701,701,0,0,231
606,<->,b,f,f,603,600,701,615,0,357 607,=,b,t,t,26,26,16,607,608,184 608,<>,b,f,f,26,26,16,608,607,185
609,<,b,f,f,26,26,16,610,612,716 610,>,b,f,f,26,26,16,609,611,1638 611,<=,b,f,f,26,26,16,612,610,717
612,>=,b,f,f,26,26,16,611,609,1639 613,<->,b,f,f,600,628,701,760,0,725 614,<->,b,f,f,600,601,701,761,0,363
615,<->,b,f,f,600,603,701,606,0,364 616,<->,b,f,f,601,628,701,762,0,727 617,<->,b,f,f,601,603,701,763,0,365
618,<->,b,f,f,600,602,701,784,0,371 620,=,b,t,t,700,700,16,620,621,287 621,<>,b,f,f,700,700,16,621,620,288
622,<,b,f,f,700,700,16,623,625,289 623,>,b,f,f,700,700,16,622,624,291 624,<=,b,f,f,700,700,16,625,623,290
625,>=,b,f,f,700,700,16,624,622,292 630,<>,b,f,f,18,18,16,630,92,70 631,<,b,f,f,18,18,16,633,634,1246
632,<=,b,f,f,18,18,16,634,633,72 633,>,b,f,f,18,18,16,631,632,73 634,>=,b,f,f,18,18,16,632,631,74
639,~,b,f,f,19,25,16,0,640,79 640,!~,b,f,f,19,25,16,0,639,1252 641,~,b,f,f,25,25,16,0,642,1254
642,!~,b,f,f,25,25,16,0,641,1256 643,<>,b,f,f,19,19,16,643,93,659 644,<>,b,f,f,30,30,16,644,649,619
645,<,b,f,f,30,30,16,646,648,677 646,>,b,f,f,30,30,16,645,647,681 647,<=,b,f,f,30,30,16,648,646,678
648,>=,b,f,f,30,30,16,647,645,680 649,=,b,t,t,30,30,16,649,644,679 654,||,b,f,f,25,25,25,0,0,1258
660,<,b,f,f,19,19,16,662,663,655 661,<=,b,f,f,19,19,16,663,662,656 662,>,b,f,f,19,19,16,660,661,657
663,>=,b,f,f,19,19,16,661,660,658 664,<,b,f,f,25,25,16,666,667,740 665,<=,b,f,f,25,25,16,667,666,741
666,>,b,f,f,25,25,16,664,665,742 667,>=,b,f,f,25,25,16,665,664,743 670,=,b,t,t,701,701,16,670,671,293
671,<>,b,f,f,701,701,16,671,670,294 672,<,b,f,f,701,701,16,674,675,295 673,<=,b,f,f,701,701,16,675,674,296
674,>,b,f,f,701,701,16,672,673,297 675,>=,b,f,f,701,701,16,673,672,298 682,@,l,f,f,0,21,21,0,0,1253
684,+,b,f,f,20,20,20,684,0,463 685,-,b,f,f,20,20,20,0,0,464 686,*,b,f,f,20,20,20,686,0,465 687,/,b,f,f,20,20,20,0,0,466
688,+,b,f,f,20,23,20,692,0,1274 689,-,b,f,f,20,23,20,0,0,1275 690,*,b,f,f,20,23,20,694,0,1276
691,/,b,f,f,20,23,20,0,0,1277 692,+,b,f,f,23,20,20,688,0,1278 693,-,b,f,f,23,20,20,0,0,1279
694,*,b,f,f,23,20,20,690,0,1280 695,/,b,f,f,23,20,20,0,0,1281 706,<->,b,f,f,603,603,701,706,0,978
707,<->,b,f,f,602,602,701,707,0,370 708,<->,b,f,f,628,628,701,708,0,239 709,<->,b,f,f,601,601,701,709,0,361
712,<->,b,f,f,604,604,701,712,0,729 713,<>,b,f,f,600,600,16,713,510,988 731,+,b,f,f,600,600,600,731,0,1441
732,-,b,f,f,600,600,600,0,0,1442 733,*,b,f,f,600,600,600,733,0,1443 734,/,b,f,f,600,600,600,0,0,1444
735,+,b,f,f,602,602,602,735,0,1435 736,+,b,f,f,602,600,602,0,0,1436 737,-,b,f,f,602,600,602,0,0,1437
738,*,b,f,f,602,600,602,0,0,1438 739,/,b,f,f,602,600,602,0,0,1439 755,@>,b,f,f,602,600,16,512,0,1426
756,<@,b,f,f,600,604,16,757,0,1429 757,@>,b,f,f,604,600,16,756,0,1428 758,<@,b,f,f,600,718,16,759,0,1478
759,@>,b,f,f,718,600,16,758,0,1477 760,<->,b,f,f,628,600,701,613,0,702 761,<->,b,f,f,601,600,701,614,0,380
762,<->,b,f,f,628,601,701,616,0,704 763,<->,b,f,f,603,601,701,617,0,381 773,@,l,f,f,0,23,23,0,0,1251
784,<->,b,f,f,602,600,701,618,0,421 792,=,b,f,f,602,602,16,792,0,984 793,<,b,f,f,602,602,16,794,0,982
794,>,b,f,f,602,602,16,793,0,983 795,<=,b,f,f,602,602,16,796,0,985 796,>=,b,f,f,602,602,16,795,0,986
797,#,l,f,f,0,602,23,0,0,1432 798,?#,b,f,f,602,602,16,0,0,973 799,@-@,l,f,f,0,602,701,0,0,987
800,>^,b,f,f,603,603,16,0,0,115 801,<^,b,f,f,603,603,16,0,0,116 802,?#,b,f,f,603,603,16,0,0,125
803,#,b,f,f,603,603,603,0,0,980 804,+,b,f,f,603,600,603,0,0,1422 805,-,b,f,f,603,600,603,0,0,1423
806,*,b,f,f,603,600,603,0,0,1424 807,/,b,f,f,603,600,603,0,0,1425 808,?-,b,f,f,600,600,16,808,0,990
809,?|,b,f,f,600,600,16,809,0,989 818,+,b,f,f,20,21,20,822,0,837 819,-,b,f,f,20,21,20,0,0,838
820,*,b,f,f,20,21,20,824,0,839 821,/,b,f,f,20,21,20,0,0,840 822,+,b,f,f,21,20,20,818,0,841 823,-,b,f,f,21,20,20,0,0,942
824,*,b,f,f,21,20,20,820,0,943 825,/,b,f,f,21,20,20,0,0,948 843,*,b,f,f,790,700,790,845,0,846
844,/,b,f,f,790,700,790,0,0,847 845,*,b,f,f,700,790,790,843,0,848 900,=,b,t,f,790,790,16,900,901,888
901,<>,b,f,f,790,790,16,901,900,889 902,<,b,f,f,790,790,16,903,905,890 903,>,b,f,f,790,790,16,902,904,892
904,<=,b,f,f,790,790,16,905,903,891 905,>=,b,f,f,790,790,16,904,902,893 906,+,b,f,f,790,790,790,906,0,894
907,-,b,f,f,790,790,790,0,0,895 908,*,b,f,f,790,701,790,916,0,896 909,/,b,f,f,790,701,790,0,0,897
912,*,b,f,f,790,23,790,917,0,864 913,/,b,f,f,790,23,790,0,0,865 914,*,b,f,f,790,21,790,918,0,866
915,/,b,f,f,790,21,790,0,0,867 916,*,b,f,f,701,790,790,908,0,919 917,*,b,f,f,23,790,790,912,0,862
918,*,b,f,f,21,790,790,914,0,863 931,<<,b,f,f,869,869,16,933,0,927 932,<<=,b,f,f,869,869,16,934,0,928
933,>>,b,f,f,869,869,16,931,0,929 934,>>=,b,f,f,869,869,16,932,0,930 965,^,b,f,f,701,701,701,0,0,232
966,+,b,f,f,1034,1033,1034,0,0,1035 967,-,b,f,f,1034,1033,1034,0,0,1036 968,@>,b,f,f,1034,1033,16,0,0,1037
969,@@,l,f,f,0,601,600,0,0,225 971,@@,l,f,f,0,604,600,0,0,227 974,=,b,f,t,1033,1033,16,974,0,1062
1038,^,b,f,f,1700,1700,1700,0,0,1739 1054,=,b,t,t,1042,1042,16,1054,1057,1048 1055,~,b,f,f,1042,25,16,0,1056,1658
1056,!~,b,f,f,1042,25,16,0,1055,1659 1057,<>,b,f,f,1042,1042,16,1057,1054,1053 1058,<,b,f,f,1042,1042,16,1060,1061,1049
1059,<=,b,f,f,1042,1042,16,1061,1060,1050 1060,>,b,f,f,1042,1042,16,1058,1059,1051
1061,>=,b,f,f,1042,1042,16,1059,1058,1052 1070,=,b,t,t,2277,2277,16,1070,1071,744
1071,<>,b,f,f,2277,2277,16,1071,1070,390 1072,<,b,f,f,2277,2277,16,1073,1075,391 1073,>,b,f,f,2277,2277,16,1072,1074,392
1074,<=,b,f,f,2277,2277,16,1075,1073,393 1075,>=,b,f,f,2277,2277,16,1074,1072,396
1076,+,b,f,f,1082,1186,1114,2551,0,2071 1077,-,b,f,f,1082,1186,1114,0,0,2072 1093,=,b,t,t,1082,1082,16,1093,1094,1086
1094,<>,b,f,f,1082,1082,16,1094,1093,1091 1095,<,b,f,f,1082,1082,16,1097,1098,1087
1096,<=,b,f,f,1082,1082,16,1098,1097,1088 1097,>,b,f,f,1082,1082,16,1095,1096,1089
1098,>=,b,f,f,1082,1082,16,1096,1095,1090 1099,-,b,f,f,1082,1082,23,0,0,1140 1100,+,b,f,f,1082,23,1082,2555,0,1141
1101,-,b,f,f,1082,23,1082,0,0,1142 1108,=,b,t,t,1083,1083,16,1108,1109,1145 1109,<>,b,f,f,1083,1083,16,1109,1108,1106
1110,<,b,f,f,1083,1083,16,1112,1113,1102 1111,<=,b,f,f,1083,1083,16,1113,1112,1103
1112,>,b,f,f,1083,1083,16,1110,1111,1104 1113,>=,b,f,f,1083,1083,16,1111,1110,1105 1116,+,b,f,f,700,701,701,1126,0,281
1117,-,b,f,f,700,701,701,0,0,282 1118,/,b,f,f,700,701,701,0,0,280 1119,*,b,f,f,700,701,701,1129,0,279
1120,=,b,t,t,700,701,16,1130,1121,299 1121,<>,b,f,f,700,701,16,1131,1120,300 1122,<,b,f,f,700,701,16,1133,1125,301
1123,>,b,f,f,700,701,16,1132,1124,303 1124,<=,b,f,f,700,701,16,1135,1123,302 1125,>=,b,f,f,700,701,16,1134,1122,304
1126,+,b,f,f,701,700,701,1116,0,285 1127,-,b,f,f,701,700,701,0,0,286 1128,/,b,f,f,701,700,701,0,0,284
1129,*,b,f,f,701,700,701,1119,0,283 1130,=,b,t,t,701,700,16,1120,1131,305 1131,<>,b,f,f,701,700,16,1121,1130,306
1132,<,b,f,f,701,700,16,1123,1135,307 1133,>,b,f,f,701,700,16,1122,1134,309 1134,<=,b,f,f,701,700,16,1125,1133,308
1135,>=,b,f,f,701,700,16,1124,1132,310 1201,=,b,t,t,869,869,16,1201,1202,920 1202,<>,b,f,f,869,869,16,1202,1201,925
1203,<,b,f,f,869,869,16,1205,1206,921 1204,<=,b,f,f,869,869,16,1206,1205,922 1205,>,b,f,f,869,869,16,1203,1204,923
1206,>=,b,f,f,869,869,16,1204,1203,924 1207,~~,b,f,f,19,25,16,0,1208,858 1208,!~~,b,f,f,19,25,16,0,1207,859
1209,~~,b,f,f,25,25,16,0,1210,850 1210,!~~,b,f,f,25,25,16,0,1209,851 1211,~~,b,f,f,1042,25,16,0,1212,1631
1212,!~~,b,f,f,1042,25,16,0,1211,1632 1220,=,b,t,t,829,829,16,1220,1221,830 1221,<>,b,f,f,829,829,16,1221,1220,835
1222,<,b,f,f,829,829,16,1224,1225,831 1223,<=,b,f,f,829,829,16,1225,1224,832 1224,>,b,f,f,829,829,16,1222,1223,833
1225,>=,b,f,f,829,829,16,1223,1222,834 1226,~*,b,f,f,19,25,16,0,1227,1240 1227,!~*,b,f,f,19,25,16,0,1226,1241
1228,~*,b,f,f,25,25,16,0,1229,1238 1229,!~*,b,f,f,25,25,16,0,1228,1239 1234,~*,b,f,f,1042,25,16,0,1235,1656
1235,!~*,b,f,f,1042,25,16,0,1234,1657 1320,=,b,t,t,1184,1184,16,1320,1321,1152 1321,<>,b,f,f,1184,1184,16,1321,1320,1153
1322,<,b,f,f,1184,1184,16,1324,1325,1154 1323,<=,b,f,f,1184,1184,16,1325,1324,1155
1324,>,b,f,f,1184,1184,16,1322,1323,1157 1325,>=,b,f,f,1184,1184,16,1323,1322,1156
1327,+,b,f,f,1184,1186,1184,2554,0,1189 1328,-,b,f,f,1184,1184,1186,0,0,1188 1329,-,b,f,f,1184,1186,1184,0,0,1190
1330,=,b,t,t,1186,1186,16,1330,1331,1162 1331,<>,b,f,f,1186,1186,16,1331,1330,1163
1332,<,b,f,f,1186,1186,16,1334,1335,1164 1333,<=,b,f,f,1186,1186,16,1335,1334,1165
1334,>,b,f,f,1186,1186,16,1332,1333,1167 1335,>=,b,f,f,1186,1186,16,1333,1332,1166 1336,-,l,f,f,0,1186,1186,0,0,1168
1337,+,b,f,f,1186,1186,1186,1337,0,1169 1338,-,b,f,f,1186,1186,1186,0,0,1170 1360,+,b,f,f,1082,1083,1114,1363,0,1272
1361,+,b,f,f,1082,1266,1184,1366,0,1297 1363,+,b,f,f,1083,1082,1114,1360,0,1296 1366,+,b,f,f,1266,1082,1184,1361,0,1298
1383,<->,b,f,f,604,718,701,1523,0,785 1399,-,b,f,f,1083,1083,1186,0,0,1690 1420,@@,l,f,f,0,718,600,0,0,1472
1500,=,b,f,f,718,718,16,1500,1501,1462 1501,<>,b,f,f,718,718,16,1501,1500,1463 1502,<,b,f,f,718,718,16,1503,1505,1464
1503,>,b,f,f,718,718,16,1502,1504,1465 1504,<=,b,f,f,718,718,16,1505,1503,1466 1505,>=,b,f,f,718,718,16,1504,1502,1467
1506,<<,b,f,f,718,718,16,0,0,1454 1507,&<,b,f,f,718,718,16,0,0,1455 1508,&>,b,f,f,718,718,16,0,0,1456
1509,>>,b,f,f,718,718,16,0,0,1457 1510,<@,b,f,f,718,718,16,1511,0,1458 1511,@>,b,f,f,718,718,16,1510,0,1453
1512,~=,b,f,f,718,718,16,1512,0,1452 1513,&&,b,f,f,718,718,16,1513,0,1459 1514,|>>,b,f,f,718,718,16,0,0,1461
1515,<<|,b,f,f,718,718,16,0,0,1460 1516,+,b,f,f,718,600,718,0,0,1146 1517,-,b,f,f,718,600,718,0,0,1147
1518,*,b,f,f,718,600,718,0,0,1148 1519,/,b,f,f,718,600,718,0,0,1149 1520,<->,b,f,f,718,718,701,1520,0,1471
1521,#,l,f,f,0,604,23,0,0,1445 1522,<->,b,f,f,600,718,701,3291,0,1476 1523,<->,b,f,f,718,604,701,1383,0,728
1525,?#,b,f,f,601,601,16,1525,0,994 1526,?||,b,f,f,601,601,16,1526,0,995 1527,?-|,b,f,f,601,601,16,1527,0,996
1528,?-,l,f,f,0,601,16,0,0,998 1529,?|,l,f,f,0,601,16,0,0,997 1535,=,b,f,f,601,601,16,1535,1586,999
1536,#,b,f,f,601,601,600,1536,0,362 1537,?#,b,f,f,601,628,16,0,0,277 1538,?#,b,f,f,601,603,16,0,0,373
1539,?#,b,f,f,628,603,16,0,0,278 1546,<@,b,f,f,600,628,16,0,0,959 1547,<@,b,f,f,600,601,16,0,0,369
1548,<@,b,f,f,601,628,16,0,0,960 1549,<@,b,f,f,601,603,16,0,0,372 1550,=,b,t,t,1266,1266,16,1550,1551,1352
1551,<>,b,f,f,1266,1266,16,1551,1550,1353 1552,<,b,f,f,1266,1266,16,1554,1555,1354
1553,<=,b,f,f,1266,1266,16,1555,1554,1355 1554,>,b,f,f,1266,1266,16,1552,1553,1357
1555,>=,b,f,f,1266,1266,16,1553,1552,1356 1557,##,b,f,f,600,628,600,0,0,961 1558,##,b,f,f,600,601,600,0,0,366
1559,##,b,f,f,600,603,600,0,0,367 1567,##,b,f,f,601,603,600,0,0,368 1577,##,b,f,f,628,601,600,0,0,1488
1578,##,b,f,f,601,601,600,0,0,1489 1583,*,b,f,f,1186,701,1186,1584,0,1618 1584,*,b,f,f,701,1186,1186,1583,0,1624
1585,/,b,f,f,1186,701,1186,0,0,1326 1586,<>,b,f,f,601,601,16,1586,1535,1482 1587,<,b,f,f,601,601,16,1589,1590,1483
1588,<=,b,f,f,601,601,16,1590,1589,1484 1589,>,b,f,f,601,601,16,1587,1588,1485 1590,>=,b,f,f,601,601,16,1588,1587,1486
1591,@-@,l,f,f,0,601,701,0,0,1487 1611,?#,b,f,f,628,628,16,1611,0,1495 1612,?||,b,f,f,628,628,16,1612,0,1496
1613,?-|,b,f,f,628,628,16,1613,0,1497 1614,?-,l,f,f,0,628,16,0,0,1499 1615,?|,l,f,f,0,628,16,0,0,1498
1616,=,b,f,f,628,628,16,1616,0,1492 1617,#,b,f,f,628,628,600,1617,0,1494 1625,~~*,b,f,f,19,25,16,0,1626,1635
1626,!~~*,b,f,f,19,25,16,0,1625,1636 1627,~~*,b,f,f,25,25,16,0,1628,1633 1628,!~~*,b,f,f,25,25,16,0,1627,1634
1629,~~*,b,f,f,1042,25,16,0,1630,1660 1630,!~~*,b,f,f,1042,25,16,0,1629,1661 1694,<=,b,f,f,16,16,16,1695,59,1691
1695,>=,b,f,f,16,16,16,1694,58,1692 1751,-,l,f,f,0,1700,1700,0,0,1771 1752,=,b,t,t,1700,1700,16,1752,1753,1718
1753,<>,b,f,f,1700,1700,16,1753,1752,1719 1754,<,b,f,f,1700,1700,16,1756,1757,1722
1755,<=,b,f,f,1700,1700,16,1757,1756,1723 1756,>,b,f,f,1700,1700,16,1754,1755,1720
1757,>=,b,f,f,1700,1700,16,1755,1754,1721 1758,+,b,f,f,1700,1700,1700,1758,0,1724 1759,-,b,f,f,1700,1700,1700,0,0,1725
1760,*,b,f,f,1700,1700,1700,1760,0,1726 1761,/,b,f,f,1700,1700,1700,0,0,1727 1762,%,b,f,f,1700,1700,1700,0,0,1729
1763,@,l,f,f,0,1700,1700,0,0,1704 1800,+,b,f,f,1083,1186,1083,1849,0,1747 1801,-,b,f,f,1083,1186,1083,0,0,1748
1802,+,b,f,f,1266,1186,1266,2552,0,1749 1803,-,b,f,f,1266,1186,1266,0,0,1750 1849,+,b,f,f,1186,1083,1083,1800,0,1848
1862,=,b,t,t,21,20,16,1868,1863,1850 1863,<>,b,f,f,21,20,16,1869,1862,1851 1864,<,b,f,f,21,20,16,1871,1867,1852
1865,>,b,f,f,21,20,16,1870,1866,1853 1866,<=,b,f,f,21,20,16,1873,1865,1854 1867,>=,b,f,f,21,20,16,1872,1864,1855
1868,=,b,t,t,20,21,16,1862,1869,1856 1869,<>,b,f,f,20,21,16,1863,1868,1857 1870,<,b,f,f,20,21,16,1865,1873,1858
1871,>,b,f,f,20,21,16,1864,1872,1859 1872,<=,b,f,f,20,21,16,1867,1871,1860 1873,>=,b,f,f,20,21,16,1866,1870,1861
1874,&,b,f,f,21,21,21,1874,0,1892 1875,|,b,f,f,21,21,21,1875,0,1893 1876,#,b,f,f,21,21,21,1876,0,1894
1877,~,l,f,f,0,21,21,0,0,1895 1878,<<,b,f,f,21,23,21,0,0,1896 1879,>>,b,f,f,21,23,21,0,0,1897
1880,&,b,f,f,23,23,23,1880,0,1898 1881,|,b,f,f,23,23,23,1881,0,1899 1882,#,b,f,f,23,23,23,1882,0,1900
1883,~,l,f,f,0,23,23,0,0,1901 1884,<<,b,f,f,23,23,23,0,0,1902 1885,>>,b,f,f,23,23,23,0,0,1903
1886,&,b,f,f,20,20,20,1886,0,1904 1887,|,b,f,f,20,20,20,1887,0,1905 1888,#,b,f,f,20,20,20,1888,0,1906
1889,~,l,f,f,0,20,20,0,0,1907 1890,<<,b,f,f,20,23,20,0,0,1908 1891,>>,b,f,f,20,23,20,0,0,1909
1916,+,l,f,f,0,20,20,0,0,1910 1917,+,l,f,f,0,21,21,0,0,1911 1918,+,l,f,f,0,23,23,0,0,1912
1919,+,l,f,f,0,700,700,0,0,1913 1920,+,l,f,f,0,701,701,0,0,1914 1921,+,l,f,f,0,1700,1700,0,0,1915
1955,=,b,t,t,17,17,16,1955,1956,1948 1956,<>,b,f,f,17,17,16,1956,1955,1953 1957,<,b,f,f,17,17,16,1959,1960,1949
1958,<=,b,f,f,17,17,16,1960,1959,1950 1959,>,b,f,f,17,17,16,1957,1958,1951 1960,>=,b,f,f,17,17,16,1958,1957,1952
2016,~~,b,f,f,17,17,16,0,2017,2005 2017,!~~,b,f,f,17,17,16,0,2016,2006 2018,||,b,f,f,17,17,17,0,0,2011
2060,=,b,t,t,1114,1114,16,2060,2061,2052 2061,<>,b,f,f,1114,1114,16,2061,2060,2053
2062,<,b,f,f,1114,1114,16,2064,2065,2054 2063,<=,b,f,f,1114,1114,16,2065,2064,2055
2064,>,b,f,f,1114,1114,16,2062,2063,2057 2065,>=,b,f,f,1114,1114,16,2063,2062,2056
2066,+,b,f,f,1114,1186,1114,2553,0,2032 2067,-,b,f,f,1114,1114,1186,0,0,2031 2068,-,b,f,f,1114,1186,1114,0,0,2033
2314,~<~,b,f,f,25,25,16,2318,2317,2160 2315,~<=~,b,f,f,25,25,16,2317,2318,2161 2317,~>=~,b,f,f,25,25,16,2315,2314,2163
2318,~>~,b,f,f,25,25,16,2314,2315,2164 2326,~<~,b,f,f,1042,1042,16,2330,2329,2174
2327,~<=~,b,f,f,1042,1042,16,2329,2330,2175 2329,~>=~,b,f,f,1042,1042,16,2327,2326,2177
2330,~>~,b,f,f,1042,1042,16,2326,2327,2178 2345,<,b,f,f,1082,1114,16,2375,2348,2338
2346,<=,b,f,f,1082,1114,16,2374,2349,2339 2347,=,b,t,f,1082,1114,16,2373,2350,2340
2348,>=,b,f,f,1082,1114,16,2372,2345,2342 2349,>,b,f,f,1082,1114,16,2371,2346,2341
2350,<>,b,f,f,1082,1114,16,2376,2347,2343 2358,<,b,f,f,1082,1184,16,2388,2361,2351
2359,<=,b,f,f,1082,1184,16,2387,2362,2352 2360,=,b,t,f,1082,1184,16,2386,2363,2353
2361,>=,b,f,f,1082,1184,16,2385,2358,2355 2362,>,b,f,f,1082,1184,16,2384,2359,2354
2363,<>,b,f,f,1082,1184,16,2389,2360,2356 2371,<,b,f,f,1114,1082,16,2349,2374,2364
2372,<=,b,f,f,1114,1082,16,2348,2375,2365 2373,=,b,t,f,1114,1082,16,2347,2376,2366
2374,>=,b,f,f,1114,1082,16,2346,2371,2368 2375,>,b,f,f,1114,1082,16,2345,2372,2367
2376,<>,b,f,f,1114,1082,16,2350,2373,2369 2384,<,b,f,f,1184,1082,16,2362,2387,2377
2385,<=,b,f,f,1184,1082,16,2361,2388,2378 2386,=,b,t,f,1184,1082,16,2360,2389,2379
2387,>=,b,f,f,1184,1082,16,2359,2384,2381 2388,>,b,f,f,1184,1082,16,2358,2385,2380
2389,<>,b,f,f,1184,1082,16,2363,2386,2382 2534,<,b,f,f,1114,1184,16,2544,2537,2520
2535,<=,b,f,f,1114,1184,16,2543,2538,2521 2536,=,b,t,f,1114,1184,16,2542,2539,2522
2537,>=,b,f,f,1114,1184,16,2541,2534,2524 2538,>,b,f,f,1114,1184,16,2540,2535,2523
2539,<>,b,f,f,1114,1184,16,2545,2536,2525 2540,<,b,f,f,1184,1114,16,2538,2543,2527
2541,<=,b,f,f,1184,1114,16,2537,2544,2528 2542,=,b,t,f,1184,1114,16,2536,2545,2529
2543,>=,b,f,f,1184,1114,16,2535,2540,2531 2544,>,b,f,f,1184,1114,16,2534,2541,2530
2545,<>,b,f,f,1184,1114,16,2539,2542,2532 2551,+,b,f,f,1186,1082,1114,1076,0,2546
2552,+,b,f,f,1186,1266,1266,1802,0,2547 2553,+,b,f,f,1186,1114,1114,2066,0,2548 2554,+,b,f,f,1186,1184,1184,1327,0,2549
2555,+,b,f,f,23,1082,1082,1100,0,2550 2570,<<|,b,f,f,603,603,16,0,0,2562 2571,&<|,b,f,f,603,603,16,0,0,2563
2572,|&>,b,f,f,603,603,16,0,0,2564 2573,|>>,b,f,f,603,603,16,0,0,2565 2574,<<|,b,f,f,604,604,16,0,0,2566
2575,&<|,b,f,f,604,604,16,0,0,2567 2576,|&>,b,f,f,604,604,16,0,0,2568 2577,|>>,b,f,f,604,604,16,0,0,2569
2589,&<|,b,f,f,718,718,16,0,0,2587 2590,|&>,b,f,f,718,718,16,0,0,2588 2634,~,l,f,f,0,869,869,0,0,2627
2635,&,b,f,f,869,869,869,0,0,2628 2636,|,b,f,f,869,869,869,0,0,2629 2637,+,b,f,f,869,20,869,2638,0,2630
2638,+,b,f,f,20,869,869,2637,0,2631 2639,-,b,f,f,869,20,869,0,0,2632 2640,-,b,f,f,869,869,20,0,0,2633
2750,&&,b,f,f,2277,2277,16,2750,0,2747 2751,@>,b,f,f,2277,2277,16,2752,0,2748 2752,<@,b,f,f,2277,2277,16,2751,0,2749
2779,||,b,f,f,25,2776,25,0,0,2003 2780,||,b,f,f,2776,25,25,0,0,2004 2860,=,b,t,t,4537,4537,16,2860,2861,4244
2861,<>,b,f,f,4537,4537,16,2861,2860,4245 2862,<,b,f,f,4537,4537,16,2865,2864,4274
2863,<=,b,f,f,4537,4537,16,2864,2865,4275 2864,>=,b,f,f,4537,4537,16,2863,2862,4276
2865,>,b,f,f,4537,4537,16,2862,2863,4277 2866,&&,b,f,f,3831,4537,16,2867,0,4246 2867,&&,b,f,f,4537,3831,16,2866,0,4247
2868,&&,b,f,f,4537,4537,16,2868,0,4248 2869,@>,b,f,f,4537,2283,16,2872,0,4249 2870,@>,b,f,f,4537,3831,16,2873,0,4250
2871,@>,b,f,f,4537,4537,16,2874,0,4251 2872,<@,b,f,f,2283,4537,16,2869,0,4252 2873,<@,b,f,f,3831,4537,16,2870,0,4253
2874,<@,b,f,f,4537,4537,16,2871,0,4254 2875,&<,b,f,f,3831,4537,16,0,0,4264 2876,&<,b,f,f,4537,3831,16,0,0,4265
2877,&<,b,f,f,4537,4537,16,0,0,4266 2972,=,b,t,t,2950,2950,16,2972,2973,2956 2973,<>,b,f,f,2950,2950,16,2973,2972,2959
2974,<,b,f,f,2950,2950,16,2975,2977,2954 2975,>,b,f,f,2950,2950,16,2974,2976,2958
2976,<=,b,f,f,2950,2950,16,2977,2975,2955 2977,>=,b,f,f,2950,2950,16,2976,2974,2957
2988,=,b,t,t,2249,2249,16,2988,2989,2981 2989,<>,b,f,f,2249,2249,16,2989,2988,2982
2990,<,b,f,f,2249,2249,16,2991,2993,2983 2991,>,b,f,f,2249,2249,16,2990,2992,2984
2992,<=,b,f,f,2249,2249,16,2993,2991,2985 2993,>=,b,f,f,2249,2249,16,2992,2990,2986 3147,~,l,f,f,0,829,829,0,0,3144
3148,&,b,f,f,829,829,829,0,0,3145 3149,|,b,f,f,829,829,829,0,0,3146 3188,*=,b,t,f,2249,2249,16,3188,3189,3181
3189,*<>,b,f,f,2249,2249,16,3189,3188,3182 3190,*<,b,f,f,2249,2249,16,3191,3193,3183
3191,*>,b,f,f,2249,2249,16,3190,3192,3184 3192,*<=,b,f,f,2249,2249,16,3193,3191,3185
3193,*>=,b,f,f,2249,2249,16,3192,3190,3186 3206,#>>,b,f,f,3802,1009,25,0,0,3940 3211,->,b,f,f,3802,25,3802,0,0,3478
3212,->,b,f,f,3802,23,3802,0,0,3215 3213,#>,b,f,f,3802,1009,3802,0,0,3217 3222,=,b,t,t,3220,3220,16,3222,3223,3233
3223,<>,b,f,f,3220,3220,16,3223,3222,3236 3224,<,b,f,f,3220,3220,16,3225,3227,3231
3225,>,b,f,f,3220,3220,16,3224,3226,3235 3226,<=,b,f,f,3220,3220,16,3227,3225,3232
3227,>=,b,f,f,3220,3220,16,3226,3224,3234 3228,-,b,f,f,3220,3220,1700,0,0,3237 3240,=,b,t,t,3802,3802,16,3240,3241,4043
3241,<>,b,f,f,3802,3802,16,3241,3240,4038 3242,<,b,f,f,3802,3802,16,3243,3245,4039
3243,>,b,f,f,3802,3802,16,3242,3244,4040 3244,<=,b,f,f,3802,3802,16,3245,3243,4041
3245,>=,b,f,f,3802,3802,16,3244,3242,4042 3246,@>,b,f,f,3802,3802,16,3250,0,4046 3247,?,b,f,f,3802,25,16,0,0,4047
3248,?|,b,f,f,3802,1009,16,0,0,4048 3249,?&,b,f,f,3802,1009,16,0,0,4049 3250,<@,b,f,f,3802,3802,16,3246,0,4050
3276,<->,b,f,f,600,604,701,3289,0,3275 3284,||,b,f,f,3802,3802,3802,0,0,3301 3285,-,b,f,f,3802,25,3802,0,0,3302
3286,-,b,f,f,3802,23,3802,0,0,3303 3287,#-,b,f,f,3802,1009,3802,0,0,3304 3289,<->,b,f,f,604,600,701,3276,0,3292
3291,<->,b,f,f,718,600,701,1522,0,3290 3315,<>,b,f,f,28,28,16,3315,352,3308 3316,<>,b,f,f,28,23,16,0,353,3309
3346,*,b,f,f,790,20,790,3349,0,3344 3347,/,b,f,f,790,20,790,0,0,3345 3349,*,b,f,f,20,790,790,3346,0,3399
3398,-,b,f,f,3802,1009,3802,0,0,3343 3477,->>,b,f,f,3802,25,25,0,0,3214 3481,->>,b,f,f,3802,23,25,0,0,3216
3516,=,b,t,t,3500,3500,16,3516,3517,3508 3517,<>,b,f,f,3500,3500,16,3517,3516,3509
3518,<,b,f,f,3500,3500,16,3519,3521,3510 3519,>,b,f,f,3500,3500,16,3518,3520,3511
3520,<=,b,f,f,3500,3500,16,3521,3519,3512 3521,>=,b,f,f,3500,3500,16,3520,3518,3513 3552,&&,b,f,f,869,869,16,3552,0,3551
3585,&>,b,f,f,3831,4537,16,0,0,4267 3627,<,b,f,f,3614,3614,16,3632,3631,3616 3628,<=,b,f,f,3614,3614,16,3631,3632,3617
3629,=,b,t,f,3614,3614,16,3629,3630,3618 3630,<>,b,f,f,3614,3614,16,3630,3629,3619
3631,>=,b,f,f,3614,3614,16,3628,3627,3620 3632,>,b,f,f,3614,3614,16,3627,3628,3621 3633,||,b,f,f,3614,3614,3614,0,0,3625
3636,@@,b,f,f,3614,3615,16,3637,0,3634 3637,@@,b,f,f,3615,3614,16,3636,0,3635 3660,@@@,b,f,f,3614,3615,16,3661,0,3634
3661,@@@,b,f,f,3615,3614,16,3660,0,3635 3674,<,b,f,f,3615,3615,16,3679,3678,3662
3675,<=,b,f,f,3615,3615,16,3678,3679,3663 3676,=,b,t,f,3615,3615,16,3676,3677,3664
3677,<>,b,f,f,3615,3615,16,3677,3676,3665 3678,>=,b,f,f,3615,3615,16,3675,3674,3666
3679,>,b,f,f,3615,3615,16,3674,3675,3667 3680,&&,b,f,f,3615,3615,3615,0,0,3669 3681,||,b,f,f,3615,3615,3615,0,0,3670
3682,!!,l,f,f,0,3615,3615,0,0,3671 3693,@>,b,f,f,3615,3615,16,3694,0,3691 3694,<@,b,f,f,3615,3615,16,3693,0,3692
3762,@@,b,f,f,25,25,16,0,0,3760 3763,@@,b,f,f,25,3615,16,0,0,3761 3825,/,b,f,f,790,790,701,0,0,3822
3877,^@,b,f,f,25,25,16,0,0,3696 3882,=,b,t,t,3831,3831,16,3882,3883,3855 3883,<>,b,f,f,3831,3831,16,3883,3882,3856
3884,<,b,f,f,3831,3831,16,3887,3886,3871 3885,<=,b,f,f,3831,3831,16,3886,3887,3872
3886,>=,b,f,f,3831,3831,16,3885,3884,3873 3887,>,b,f,f,3831,3831,16,3884,3885,3874
3888,&&,b,f,f,3831,3831,16,3888,0,3857 3889,@>,b,f,f,3831,2283,16,3891,0,3858 3890,@>,b,f,f,3831,3831,16,3892,0,3859
3891,<@,b,f,f,2283,3831,16,3889,0,3860 3892,<@,b,f,f,3831,3831,16,3890,0,3861 3893,<<,b,f,f,3831,3831,16,3894,0,3863
3894,>>,b,f,f,3831,3831,16,3893,0,3864 3895,&<,b,f,f,3831,3831,16,0,0,3865 3896,&>,b,f,f,3831,3831,16,0,0,3866
3897,-|-,b,f,f,3831,3831,16,3897,0,3862 3898,+,b,f,f,3831,3831,3831,3898,0,3867 3899,-,b,f,f,3831,3831,3831,0,0,3869
3900,*,b,f,f,3831,3831,3831,3900,0,3868 3962,->,b,f,f,114,25,114,0,0,3947 3963,->>,b,f,f,114,25,25,0,0,3948
3964,->,b,f,f,114,23,114,0,0,3949 3965,->>,b,f,f,114,23,25,0,0,3950 3966,#>,b,f,f,114,1009,114,0,0,3951
3967,#>>,b,f,f,114,1009,25,0,0,3953 4012,@?,b,f,f,3802,4072,16,0,0,4010 4013,@@,b,f,f,3802,4072,16,0,0,4011
4035,&>,b,f,f,4537,3831,16,0,0,4268 4142,&>,b,f,f,4537,4537,16,0,0,4269 4161,|>>,b,f,f,600,600,16,0,0,131
4162,<<|,b,f,f,600,600,16,0,0,134 4179,-|-,b,f,f,3831,4537,16,4180,0,4255 4180,-|-,b,f,f,4537,3831,16,4179,0,4257
4198,-|-,b,f,f,4537,4537,16,4198,0,4256 4392,+,b,f,f,4537,4537,4537,4392,0,4270 4393,-,b,f,f,4537,4537,4537,0,0,4271
4394,*,b,f,f,4537,4537,4537,4394,0,4272 4395,<<,b,f,f,3831,4537,16,4399,0,4258 4396,<<,b,f,f,4537,3831,16,4398,0,4259
4397,<<,b,f,f,4537,4537,16,4400,0,4260 4398,>>,b,f,f,3831,4537,16,4396,0,4261 4399,>>,b,f,f,4537,3831,16,4395,0,4262
4400,>>,b,f,f,4537,4537,16,4397,0,4263 4539,@>,b,f,f,3831,4537,16,4540,0,4541 4540,<@,b,f,f,4537,3831,16,4539,0,4542
5005,<->,b,f,f,3615,3615,3615,0,0,5003 5025,+,b,f,f,3220,1700,3220,5026,0,5022 5026,+,b,f,f,1700,3220,3220,5025,0,5023
5027,-,b,f,f,3220,1700,3220,0,0,5024

pg_cast oid,castsource,casttarget,castfunc,castcontext,castmethod 10000,20,21,714,a,f 10001,20,23,480,a,f
10002,20,700,652,i,f 10003,20,701,482,i,f 10004,20,1700,1781,i,f 10005,21,20,754,i,f 10006,21,23,313,i,f
10007,21,700,236,i,f 10008,21,701,235,i,f 10009,21,1700,1782,i,f 10010,23,20,481,i,f 10011,23,21,314,a,f
10012,23,700,318,i,f 10013,23,701,316,i,f 10014,23,1700,1740,i,f 10015,700,20,653,a,f 10016,700,21,238,a,f
10017,700,23,319,a,f 10018,700,701,311,i,f 10019,700,1700,1742,a,f 10020,701,20,483,a,f 10021,701,21,237,a,f
10022,701,23,317,a,f 10023,701,700,312,a,f 10024,701,1700,1743,a,f 10025,1700,20,1779,a,f 10026,1700,21,1783,a,f
10027,1700,23,1744,a,f 10028,1700,700,1745,i,f 10029,1700,701,1746,i,f 10030,790,1700,3823,a,f 10031,1700,790,3824,a,f
10032,23,790,3811,a,f 10033,20,790,3812,a,f 10034,23,16,2557,e,f 10035,16,23,2558,e,f 10037,20,26,1287,i,f
10038,21,26,313,i,f 10039,23,26,0,i,b 10040,26,20,1288,a,f 10041,26,23,0,a,b 10042,26,24,0,i,b 10043,24,26,0,i,b
10044,20,24,1287,i,f 10045,21,24,313,i,f 10046,23,24,0,i,b 10047,24,20,1288,a,f 10048,24,23,0,a,b 10049,24,2202,0,i,b
10050,2202,24,0,i,b 10051,26,2202,0,i,b 10052,2202,26,0,i,b 10053,20,2202,1287,i,f 10054,21,2202,313,i,f
10055,23,2202,0,i,b 10056,2202,20,1288,a,f 10057,2202,23,0,a,b 10067,26,2204,0,i,b 10068,2204,26,0,i,b
10069,20,2204,1287,i,f 10070,21,2204,313,i,f 10071,23,2204,0,i,b 10072,2204,20,1288,a,f 10073,2204,23,0,a,b
10074,26,2205,0,i,b 10075,2205,26,0,i,b 10076,20,2205,1287,i,f 10077,21,2205,313,i,f 10078,23,2205,0,i,b
10079,2205,20,1288,a,f 10080,2205,23,0,a,b 10088,26,2206,0,i,b 10089,2206,26,0,i,b 10090,20,2206,1287,i,f
10091,21,2206,313,i,f 10092,23,2206,0,i,b 10093,2206,20,1288,a,f 10094,2206,23,0,a,b 10109,25,2205,1079,i,f
10110,1043,2205,1079,i,f 10111,26,4096,0,i,b 10112,4096,26,0,i,b 10113,20,4096,1287,i,f 10114,21,4096,313,i,f
10115,23,4096,0,i,b 10116,4096,20,1288,a,f 10117,4096,23,0,a,b 10118,26,4089,0,i,b 10119,4089,26,0,i,b
10120,20,4089,1287,i,f 10121,21,4089,313,i,f 10122,23,4089,0,i,b 10123,4089,20,1288,a,f 10124,4089,23,0,a,b
10125,25,1042,0,i,b 10126,25,1043,0,i,b 10127,1042,25,401,i,f 10128,1042,1043,401,i,f 10129,1043,25,0,i,b
10130,1043,1042,0,i,b 10131,18,25,946,i,f 10132,18,1042,860,a,f 10133,18,1043,946,a,f 10134,19,25,406,i,f
10135,19,1042,408,a,f 10136,19,1043,1401,a,f 10137,25,18,944,a,f 10138,1042,18,944,a,f 10139,1043,18,944,a,f
10140,25,19,407,i,f 10141,1042,19,409,i,f 10142,1043,19,1400,i,f 10143,18,23,77,e,f 10144,23,18,78,e,f
10145,194,25,0,i,b 10152,1082,1114,2024,i,f 10153,1082,1184,1174,i,f 10154,1083,1186,1370,i,f 10155,1083,1266,2047,i,f
10156,1114,1082,2029,a,f 10157,1114,1083,1316,a,f 10158,1114,1184,2028,i,f 10159,1184,1082,1178,a,f
10160,1184,1083,2019,a,f 10161,1184,1114,2027,a,f 10162,1184,1266,1388,a,f 10163,1186,1083,1419,a,f
10164,1266,1083,2046,a,f 10165,600,603,4091,a,f 10166,601,600,1532,e,f 10167,602,604,1449,a,f 10168,603,600,1534,e,f
10169,603,601,1541,e,f 10170,603,604,1448,a,f 10171,603,718,1479,e,f 10172,604,600,1540,e,f 10173,604,602,1447,a,f
10174,604,603,1446,e,f 10175,604,718,1474,e,f 10176,718,600,1416,e,f 10177,718,603,1480,e,f 10178,718,604,1544,e,f
10181,650,869,0,i,b 10182,869,650,1715,a,f 10189,650,25,730,a,f 10190,869,25,730,a,f 10191,16,25,2971,a,f
10192,142,25,0,a,b 10193,25,142,2896,e,f 10194,650,1043,730,a,f 10195,869,1043,730,a,f 10196,16,1043,2971,a,f
10197,142,1043,0,a,b 10198,1043,142,2896,e,f 10199,650,1042,730,a,f 10200,869,1042,730,a,f 10201,16,1042,2971,a,f
10202,142,1042,0,a,b 10203,1042,142,2896,e,f 10204,1042,1042,668,i,f 10205,1043,1043,669,i,f 10206,1083,1083,1968,i,f
10207,1114,1114,1961,i,f 10208,1184,1184,1967,i,f 10209,1186,1186,1200,i,f 10210,1266,1266,1969,i,f
10213,1700,1700,1703,i,f 10214,114,3802,0,a,i 10215,3802,114,0,a,i 10216,3802,16,3556,e,f 10217,3802,1700,3449,e,f
10218,3802,21,3450,e,f 10219,3802,23,3451,e,f 10220,3802,20,3452,e,f 10221,3802,700,3453,e,f 10222,3802,701,2580,e,f

pg_am oid,amname,amhandler,amtype 2,heap,3,t 403,btree,330,i 405,hash,331,i 783,gist,332,i 2742,gin,333,i
3580,brin,335,i 4000,spgist,334,i

pg_opclass oid,opcmethod,opcname,opcfamily,opcintype,opcdefault,opckeytype 1978,403,int4_ops,1976,23,t,0
1979,403,int2_ops,1976,21,t,0 1981,403,oid_ops,1989,26,t,0 3122,403,date_ops,434,1082,t,0
3123,403,float8_ops,1970,701,t,0 3124,403,int8_ops,1976,20,t,0 3125,403,numeric_ops,1988,1700,t,0
3126,403,text_ops,1994,25,t,0 3127,403,timestamptz_ops,434,1184,t,0 3128,403,timestamp_ops,434,1114,t,0
4217,403,text_pattern_ops,2095,25,f,0 4218,403,varchar_pattern_ops,2095,25,f,0 4219,403,bpchar_pattern_ops,2097,1042,f,0
10000,403,array_ops,397,2277,t,0 10001,405,array_ops,627,2277,t,0 10003,403,bool_ops,424,16,t,0
10004,403,bpchar_ops,426,1042,t,0 10005,405,bpchar_ops,427,1042,t,0 10006,403,bytea_ops,428,17,t,0
10007,403,char_ops,429,18,t,0 10008,405,char_ops,431,18,t,0 10009,403,cidr_ops,1974,869,f,0
10010,405,cidr_ops,1975,869,f,0 10011,405,date_ops,435,1082,t,0 10012,403,float4_ops,1970,700,t,0
10013,405,float4_ops,1971,700,t,0 10014,405,float8_ops,1971,701,t,0 10015,403,inet_ops,1974,869,t,0
10016,405,inet_ops,1975,869,t,0 10017,783,inet_ops,3550,869,f,0 10018,4000,inet_ops,3794,869,t,0
10019,405,int2_ops,1977,21,t,0 10020,405,int4_ops,1977,23,t,0 10021,405,int8_ops,1977,20,t,0
10022,403,interval_ops,1982,1186,t,0 10023,405,interval_ops,1983,1186,t,0 10024,403,macaddr_ops,1984,829,t,0
10025,405,macaddr_ops,1985,829,t,0 10028,403,name_ops,1994,19,t,2275 10029,405,name_ops,1995,19,t,0
10030,405,numeric_ops,1998,1700,t,0 10031,405,oid_ops,1990,26,t,0 10032,403,oidvector_ops,1991,30,t,0
10033,405,oidvector_ops,1992,30,t,0 10034,403,record_ops,2994,2249,t,0 10035,405,record_ops,6194,2249,t,0
10036,403,record_image_ops,3194,2249,f,0 10037,405,text_ops,1995,25,t,0 10038,403,time_ops,1996,1083,t,0
10039,405,time_ops,1997,1083,t,0 10040,405,timestamptz_ops,1999,1184,t,0 10041,403,timetz_ops,2000,1266,t,0
10042,405,timetz_ops,2001,1266,t,0 10044,403,varchar_ops,1994,25,f,0 10045,405,varchar_ops,1995,25,f,0
10046,405,timestamp_ops,2040,1114,t,0 10047,403,money_ops,2099,790,t,0 10048,405,bool_ops,2222,16,t,0
10049,405,bytea_ops,2223,17,t,0 10051,405,xid_ops,2225,28,t,0 10056,405,text_pattern_ops,2229,25,f,0
10057,405,varchar_pattern_ops,2229,25,f,0 10058,405,bpchar_pattern_ops,2231,1042,f,0 10059,405,aclitem_ops,2235,1033,t,0
10060,783,box_ops,2593,603,t,0 10061,783,point_ops,1029,600,t,603 10062,783,poly_ops,2594,604,t,603
10063,783,circle_ops,2595,718,t,603 10064,2742,array_ops,2745,2277,t,2283 10065,403,uuid_ops,2968,2950,t,0
10066,405,uuid_ops,2969,2950,t,0 10067,403,pg_lsn_ops,3253,3220,t,0 10068,405,pg_lsn_ops,3254,3220,t,0
10069,403,enum_ops,3522,3500,t,0 10070,405,enum_ops,3523,3500,t,0 10071,403,tsvector_ops,3626,3614,t,0
10072,783,tsvector_ops,3655,3614,t,3642 10073,2742,tsvector_ops,3659,3614,t,25 10074,403,tsquery_ops,3683,3615,t,0
10075,783,tsquery_ops,3702,3615,t,20 10076,403,range_ops,3901,3831,t,0 10077,405,range_ops,3903,3831,t,0
10078,783,range_ops,3919,3831,t,0 10079,4000,range_ops,3474,3831,t,0 10080,403,multirange_ops,4199,4537,t,0
10081,405,multirange_ops,4225,4537,t,0 10082,783,multirange_ops,6158,4537,t,3831 10083,4000,box_ops,5000,603,t,0
10084,4000,quad_point_ops,4015,600,t,0 10085,4000,kd_point_ops,4016,600,f,0 10086,4000,text_ops,4017,25,t,0
10087,4000,poly_ops,5008,604,t,603 10088,403,jsonb_ops,4033,3802,t,0 10089,405,jsonb_ops,4034,3802,t,0
10090,2742,jsonb_ops,4036,3802,t,25 10091,2742,jsonb_path_ops,4037,3802,f,23 10092,3580,bytea_minmax_ops,4064,17,t,17
10093,3580,bytea_bloom_ops,4578,17,f,17 10094,3580,char_minmax_ops,4062,18,t,18 10095,3580,char_bloom_ops,4577,18,f,18
10096,3580,name_minmax_ops,4065,19,t,19 10097,3580,name_bloom_ops,4579,19,f,19 10098,3580,int8_minmax_ops,4054,20,t,20
10099,3580,int8_minmax_multi_ops,4602,20,f,20 10100,3580,int8_bloom_ops,4572,20,f,20
10101,3580,int2_minmax_ops,4054,21,t,21 10102,3580,int2_minmax_multi_ops,4602,21,f,21
10103,3580,int2_bloom_ops,4572,21,f,21 10104,3580,int4_minmax_ops,4054,23,t,23
10105,3580,int4_minmax_multi_ops,4602,23,f,23 10106,3580,int4_bloom_ops,4572,23,f,23
10107,3580,text_minmax_ops,4056,25,t,25 10108,3580,text_bloom_ops,4573,25,f,25 10109,3580,oid_minmax_ops,4068,26,t,26
10110,3580,oid_minmax_multi_ops,4606,26,f,26 10111,3580,oid_bloom_ops,4580,26,f,26
10115,3580,float4_minmax_ops,4070,700,t,700 10116,3580,float4_minmax_multi_ops,4608,700,f,700
10117,3580,float4_bloom_ops,4582,700,f,700 10118,3580,float8_minmax_ops,4070,701,t,701
10119,3580,float8_minmax_multi_ops,4608,701,f,701 10120,3580,float8_bloom_ops,4582,701,f,701
10121,3580,macaddr_minmax_ops,4074,829,t,829 10122,3580,macaddr_minmax_multi_ops,4609,829,f,829
10123,3580,macaddr_bloom_ops,4583,829,f,829 10127,3580,inet_minmax_ops,4075,869,f,869
10128,3580,inet_minmax_multi_ops,4611,869,f,869 10129,3580,inet_bloom_ops,4585,869,f,869
10130,3580,inet_inclusion_ops,4102,869,t,869 10131,3580,bpchar_minmax_ops,4076,1042,t,1042
10132,3580,bpchar_bloom_ops,4586,1042,f,1042 10133,3580,time_minmax_ops,4077,1083,t,1083
10134,3580,time_minmax_multi_ops,4612,1083,f,1083 10135,3580,time_bloom_ops,4587,1083,f,1083
10136,3580,date_minmax_ops,4059,1082,t,1082 10137,3580,date_minmax_multi_ops,4605,1082,f,1082
10138,3580,date_bloom_ops,4576,1082,f,1082 10139,3580,timestamp_minmax_ops,4059,1114,t,1114
10140,3580,timestamp_minmax_multi_ops,4605,1114,f,1114 10141,3580,timestamp_bloom_ops,4576,1114,f,1114
10142,3580,timestamptz_minmax_ops,4059,1184,t,1184 10143,3580,timestamptz_minmax_multi_ops,4605,1184,f,1184
10144,3580,timestamptz_bloom_ops,4576,1184,f,1184 10145,3580,interval_minmax_ops,4078,1186,t,1186
10146,3580,interval_minmax_multi_ops,4613,1186,f,1186 10147,3580,interval_bloom_ops,4588,1186,f,1186
10148,3580,timetz_minmax_ops,4058,1266,t,1266 10149,3580,timetz_minmax_multi_ops,4604,1266,f,1266
10150,3580,timetz_bloom_ops,4575,1266,f,1266 10153,3580,numeric_minmax_ops,4055,1700,t,1700
10154,3580,numeric_minmax_multi_ops,4603,1700,f,1700 10155,3580,numeric_bloom_ops,4574,1700,f,1700
10156,3580,uuid_minmax_ops,4081,2950,t,2950 10157,3580,uuid_minmax_multi_ops,4614,2950,f,2950
10158,3580,uuid_bloom_ops,4589,2950,f,2950 10159,3580,range_inclusion_ops,4103,3831,t,3831
10160,3580,pg_lsn_minmax_ops,4082,3220,t,3220 10161,3580,pg_lsn_minmax_multi_ops,4615,3220,f,3220
10162,3580,pg_lsn_bloom_ops,4590,3220,f,3220 10163,3580,box_inclusion_ops,4104,603,t,603

pg_opfamily oid,opfmethod,opfname 397,403,array_ops 424,403,bool_ops 426,403,bpchar_ops 427,405,bpchar_ops
428,403,bytea_ops 429,403,char_ops 431,405,char_ops 434,403,datetime_ops 435,405,date_ops 627,405,array_ops
1029,783,point_ops 1970,403,float_ops 1971,405,float_ops 1974,403,network_ops 1975,405,network_ops 1976,403,integer_ops
1977,405,integer_ops 1982,403,interval_ops 1983,405,interval_ops 1984,403,macaddr_ops 1985,405,macaddr_ops
1988,403,numeric_ops 1989,403,oid_ops 1990,405,oid_ops 1991,403,oidvector_ops 1992,405,oidvector_ops 1994,403,text_ops
1995,405,text_ops 1996,403,time_ops 1997,405,time_ops 1998,405,numeric_ops 1999,405,timestamptz_ops 2000,403,timetz_ops
2001,405,timetz_ops 2040,405,timestamp_ops 2095,403,text_pattern_ops 2097,403,bpchar_pattern_ops 2099,403,money_ops
2222,405,bool_ops 2223,405,bytea_ops 2225,405,xid_ops 2229,405,text_pattern_ops 2231,405,bpchar_pattern_ops
2235,405,aclitem_ops 2593,783,box_ops 2594,783,poly_ops 2595,783,circle_ops 2745,2742,array_ops 2968,403,uuid_ops
2969,405,uuid_ops 2994,403,record_ops 3194,403,record_image_ops 3253,403,pg_lsn_ops 3254,405,pg_lsn_ops
3474,4000,range_ops 3522,403,enum_ops 3523,405,enum_ops 3550,783,network_ops 3626,403,tsvector_ops 3655,783,tsvector_ops
3659,2742,tsvector_ops 3683,403,tsquery_ops 3702,783,tsquery_ops 3794,4000,network_ops 3901,403,range_ops
3903,405,range_ops 3919,783,range_ops 4015,4000,quad_point_ops 4016,4000,kd_point_ops 4017,4000,text_ops
4033,403,jsonb_ops 4034,405,jsonb_ops 4036,2742,jsonb_ops 4037,2742,jsonb_path_ops 4054,3580,integer_minmax_ops
4055,3580,numeric_minmax_ops 4056,3580,text_minmax_ops 4058,3580,timetz_minmax_ops 4059,3580,datetime_minmax_ops
4062,3580,char_minmax_ops 4064,3580,bytea_minmax_ops 4065,3580,name_minmax_ops 4068,3580,oid_minmax_ops
4070,3580,float_minmax_ops 4074,3580,macaddr_minmax_ops 4075,3580,network_minmax_ops 4076,3580,bpchar_minmax_ops
4077,3580,time_minmax_ops 4078,3580,interval_minmax_ops 4081,3580,uuid_minmax_ops 4082,3580,pg_lsn_minmax_ops
4102,3580,network_inclusion_ops 4103,3580,range_inclusion_ops 4104,3580,box_inclusion_ops 4199,403,multirange_ops
4225,405,multirange_ops 4572,3580,integer_bloom_ops 4573,3580,text_bloom_ops 4574,3580,numeric_bloom_ops
4575,3580,timetz_bloom_ops 4576,3580,datetime_bloom_ops 4577,3580,char_bloom_ops 4578,3580,bytea_bloom_ops
4579,3580,name_bloom_ops 4580,3580,oid_bloom_ops 4582,3580,float_bloom_ops 4583,3580,macaddr_bloom_ops
4585,3580,network_bloom_ops 4586,3580,bpchar_bloom_ops 4587,3580,time_bloom_ops 4588,3580,interval_bloom_ops
4589,3580,uuid_bloom_ops 4590,3580,pg_lsn_bloom_ops 4602,3580,integer_minmax_multi_ops
4603,3580,numeric_minmax_multi_ops 4604,3580,timetz_minmax_multi_ops 4605,3580,datetime_minmax_multi_ops
4606,3580,oid_minmax_multi_ops 4608,3580,float_minmax_multi_ops 4609,3580,macaddr_minmax_multi_ops
4611,3580,network_minmax_multi_ops 4612,3580,time_minmax_multi_ops 4613,3580,interval_minmax_multi_ops
4614,3580,uuid_minmax_multi_ops 4615,3580,pg_lsn_minmax_multi_ops 5000,4000,box_ops 5008,4000,poly_ops
6158,783,multirange_ops 6194,405,record_ops`;
