// The names of what PostgreSQL 15 has built in. Written by `npx vitest run test/postgres/refusals.test.ts -u`.

/** Functions and operators over types that we have. */
export const SIGNATURES = `
!~(char,text) !~(text,text) !~*(char,text) !~*(text,text) !~~(bytea,bytea) !~~(char,text) !~~(text,text) !~~*(char,text)
!~~*(text,text) #(bigint,bigint) #(integer,integer) #(smallint,smallint) #-(jsonb,text[]) #>(json,text[])
#>(jsonb,text[]) #>>(json,text[]) #>>(jsonb,text[]) %(bigint,bigint) %(integer,integer) %(numeric,numeric)
%(smallint,smallint) &&(anyarray,anyarray) &&(anyrange,anyrange) &&(inet,inet) &(bigint,bigint) &(inet,inet)
&(integer,integer) &(macaddr,macaddr) &(smallint,smallint) &<(anyrange,anyrange) &>(anyrange,anyrange)
*(anyrange,anyrange) *(bigint,bigint) *(bigint,integer) *(bigint,money) *(bigint,smallint) *(double,double)
*(double,interval) *(double,money) *(double,real) *(integer,bigint) *(integer,integer) *(integer,money)
*(integer,smallint) *(interval,double) *(money,bigint) *(money,double) *(money,integer) *(money,real) *(money,smallint)
*(numeric,numeric) *(real,double) *(real,money) *(real,real) *(smallint,bigint) *(smallint,integer) *(smallint,money)
*(smallint,smallint) +(anyrange,anyrange) +(bigint) +(bigint,bigint) +(bigint,inet) +(bigint,integer) +(bigint,smallint)
+(date,integer) +(date,interval) +(date,time) +(date,timetz) +(double) +(double,double) +(double,real) +(inet,bigint)
+(integer) +(integer,bigint) +(integer,date) +(integer,integer) +(integer,smallint) +(interval,date)
+(interval,interval) +(interval,time) +(interval,timestamp) +(interval,timestamptz) +(interval,timetz) +(money,money)
+(numeric) +(numeric,numeric) +(real) +(real,double) +(real,real) +(smallint) +(smallint,bigint) +(smallint,integer)
+(smallint,smallint) +(text[],text) +(time,date) +(time,interval) +(timestamp,interval) +(timestamptz,interval)
+(timetz,date) +(timetz,interval) -(anyrange,anyrange) -(bigint) -(bigint,bigint) -(bigint,integer) -(bigint,smallint)
-(date,date) -(date,integer) -(date,interval) -(double) -(double,double) -(double,real) -(inet,bigint) -(inet,inet)
-(integer) -(integer,bigint) -(integer,integer) -(integer,smallint) -(interval) -(interval,interval) -(jsonb,integer)
-(jsonb,text) -(jsonb,text[]) -(money,money) -(numeric) -(numeric,numeric) -(real) -(real,double) -(real,real)
-(smallint) -(smallint,bigint) -(smallint,integer) -(smallint,smallint) -(text[],text) -(time,interval) -(time,time)
-(timestamp,interval) -(timestamp,timestamp) -(timestamptz,interval) -(timestamptz,timestamptz) -(timetz,interval)
->(json,integer) ->(json,text) ->(jsonb,integer) ->(jsonb,text) ->>(json,integer) ->>(json,text) ->>(jsonb,integer)
->>(jsonb,text) -|-(anyrange,anyrange) /(bigint,bigint) /(bigint,integer) /(bigint,smallint) /(double,double)
/(double,real) /(integer,bigint) /(integer,integer) /(integer,smallint) /(interval,double) /(money,bigint)
/(money,double) /(money,integer) /(money,money) /(money,real) /(money,smallint) /(numeric,numeric) /(real,double)
/(real,real) /(smallint,bigint) /(smallint,integer) /(smallint,smallint) <(anyarray,anyarray) <(anyrange,anyrange)
<(bigint,bigint) <(bigint,integer) <(bigint,smallint) <(boolean,boolean) <(bytea,bytea) <(char,char) <(date,date)
<(date,timestamp) <(date,timestamptz) <(double,double) <(double,real) <(inet,inet) <(integer,bigint) <(integer,integer)
<(integer,smallint) <(interval,interval) <(jsonb,jsonb) <(macaddr,macaddr) <(money,money) <(numeric,numeric)
<(real,double) <(real,real) <(smallint,bigint) <(smallint,integer) <(smallint,smallint) <(text,text) <(time,time)
<(timestamp,date) <(timestamp,timestamp) <(timestamp,timestamptz) <(timestamptz,date) <(timestamptz,timestamp)
<(timestamptz,timestamptz) <(timetz,timetz) <(uuid,uuid) <<(anyrange,anyrange) <<(bigint,integer) <<(inet,inet)
<<(integer,integer) <<(smallint,integer) <<=(inet,inet) <=(anyarray,anyarray) <=(anyrange,anyrange) <=(bigint,bigint)
<=(bigint,integer) <=(bigint,smallint) <=(boolean,boolean) <=(bytea,bytea) <=(char,char) <=(date,date)
<=(date,timestamp) <=(date,timestamptz) <=(double,double) <=(double,real) <=(inet,inet) <=(integer,bigint)
<=(integer,integer) <=(integer,smallint) <=(interval,interval) <=(jsonb,jsonb) <=(macaddr,macaddr) <=(money,money)
<=(numeric,numeric) <=(real,double) <=(real,real) <=(smallint,bigint) <=(smallint,integer) <=(smallint,smallint)
<=(text,text) <=(time,time) <=(timestamp,date) <=(timestamp,timestamp) <=(timestamp,timestamptz) <=(timestamptz,date)
<=(timestamptz,timestamp) <=(timestamptz,timestamptz) <=(timetz,timetz) <=(uuid,uuid) <>(anyarray,anyarray)
<>(anyrange,anyrange) <>(bigint,bigint) <>(bigint,integer) <>(bigint,smallint) <>(boolean,boolean) <>(bytea,bytea)
<>(char,char) <>(date,date) <>(date,timestamp) <>(date,timestamptz) <>(double,double) <>(double,real) <>(inet,inet)
<>(integer,bigint) <>(integer,integer) <>(integer,smallint) <>(interval,interval) <>(jsonb,jsonb) <>(macaddr,macaddr)
<>(money,money) <>(numeric,numeric) <>(real,double) <>(real,real) <>(smallint,bigint) <>(smallint,integer)
<>(smallint,smallint) <>(text,text) <>(time,time) <>(timestamp,date) <>(timestamp,timestamp) <>(timestamp,timestamptz)
<>(timestamptz,date) <>(timestamptz,timestamp) <>(timestamptz,timestamptz) <>(timetz,timetz) <>(uuid,uuid)
<@(anyarray,anyarray) <@(anyelement,anyrange) <@(anyrange,anyrange) <@(jsonb,jsonb) =(anyarray,anyarray)
=(anyrange,anyrange) =(bigint,bigint) =(bigint,integer) =(bigint,smallint) =(boolean,boolean) =(bytea,bytea)
=(char,char) =(date,date) =(date,timestamp) =(date,timestamptz) =(double,double) =(double,real) =(inet,inet)
=(integer,bigint) =(integer,integer) =(integer,smallint) =(interval,interval) =(jsonb,jsonb) =(macaddr,macaddr)
=(money,money) =(numeric,numeric) =(real,double) =(real,real) =(smallint,bigint) =(smallint,integer)
=(smallint,smallint) =(text,text) =(time,time) =(timestamp,date) =(timestamp,timestamp) =(timestamp,timestamptz)
=(timestamptz,date) =(timestamptz,timestamp) =(timestamptz,timestamptz) =(timetz,timetz) =(uuid,uuid)
>(anyarray,anyarray) >(anyrange,anyrange) >(bigint,bigint) >(bigint,integer) >(bigint,smallint) >(boolean,boolean)
>(bytea,bytea) >(char,char) >(date,date) >(date,timestamp) >(date,timestamptz) >(double,double) >(double,real)
>(inet,inet) >(integer,bigint) >(integer,integer) >(integer,smallint) >(interval,interval) >(jsonb,jsonb)
>(macaddr,macaddr) >(money,money) >(numeric,numeric) >(real,double) >(real,real) >(smallint,bigint) >(smallint,integer)
>(smallint,smallint) >(text,text) >(time,time) >(timestamp,date) >(timestamp,timestamp) >(timestamp,timestamptz)
>(timestamptz,date) >(timestamptz,timestamp) >(timestamptz,timestamptz) >(timetz,timetz) >(uuid,uuid)
>=(anyarray,anyarray) >=(anyrange,anyrange) >=(bigint,bigint) >=(bigint,integer) >=(bigint,smallint) >=(boolean,boolean)
>=(bytea,bytea) >=(char,char) >=(date,date) >=(date,timestamp) >=(date,timestamptz) >=(double,double) >=(double,real)
>=(inet,inet) >=(integer,bigint) >=(integer,integer) >=(integer,smallint) >=(interval,interval) >=(jsonb,jsonb)
>=(macaddr,macaddr) >=(money,money) >=(numeric,numeric) >=(real,double) >=(real,real) >=(smallint,bigint)
>=(smallint,integer) >=(smallint,smallint) >=(text,text) >=(time,time) >=(timestamp,date) >=(timestamp,timestamp)
>=(timestamp,timestamptz) >=(timestamptz,date) >=(timestamptz,timestamp) >=(timestamptz,timestamptz) >=(timetz,timetz)
>=(uuid,uuid) >>(anyrange,anyrange) >>(bigint,integer) >>(inet,inet) >>(integer,integer) >>(smallint,integer)
>>=(inet,inet) ?&(jsonb,text[]) ?(jsonb,text) ?|(jsonb,text[]) @(bigint) @(double) @(integer) @(numeric) @(real)
@(smallint) @>(anyarray,anyarray) @>(anyrange,anyelement) @>(anyrange,anyrange) @>(jsonb,jsonb) @>(text[],text)
@?(jsonb,jsonpath) @@(jsonb,jsonpath) @@(text,text) RI_FKey_cascade_del() RI_FKey_cascade_upd() RI_FKey_check_ins()
RI_FKey_check_upd() RI_FKey_noaction_del() RI_FKey_noaction_upd() RI_FKey_restrict_del() RI_FKey_restrict_upd()
RI_FKey_setdefault_del() RI_FKey_setdefault_upd() RI_FKey_setnull_del() RI_FKey_setnull_upd() ^(double,double)
^(numeric,numeric) ^@(text,text) abbrev(cidr) abbrev(inet) abs(bigint) abs(double) abs(integer) abs(numeric) abs(real)
abs(smallint) aclcontains(text[],text) aclexplode(text[]) aclinsert(text[],text) aclitemeq(text,text) aclitemout(text)
aclremove(text[],text) acos(double) acosd(double) acosh(double) age(timestamp) age(timestamp,timestamp) age(timestamptz)
age(timestamptz,timestamptz) amvalidate(integer) any_out(any) anyarray_out(anyarray) anyarray_send(anyarray)
anycompatible_out(anyelement) anycompatiblearray_out(anyarray) anycompatiblearray_send(anyarray)
anycompatiblenonarray_out(anynonarray) anycompatiblerange_out(anyrange) anyelement_out(anyelement)
anynonarray_out(anynonarray) anyrange_out(anyrange) anytextcat(anynonarray,text) array_agg(anyarray)
array_agg(anynonarray) array_append(anyarray,anyelement) array_cat(anyarray,anyarray) array_dims(anyarray)
array_eq(anyarray,anyarray) array_fill(anyelement,integer[]) array_fill(anyelement,integer[],integer[])
array_ge(anyarray,anyarray) array_gt(anyarray,anyarray) array_larger(anyarray,anyarray) array_le(anyarray,anyarray)
array_length(anyarray,integer) array_lower(anyarray,integer) array_lt(anyarray,anyarray) array_ndims(anyarray)
array_ne(anyarray,anyarray) array_out(anyarray) array_position(anyarray,anyelement)
array_position(anyarray,anyelement,integer) array_positions(anyarray,anyelement) array_prepend(anyelement,anyarray)
array_remove(anyarray,anyelement) array_replace(anyarray,anyelement,anyelement) array_send(anyarray)
array_smaller(anyarray,anyarray) array_to_json(anyarray) array_to_json(anyarray,boolean) array_to_string(anyarray,text)
array_to_string(anyarray,text,text) array_to_tsvector(text[]) array_upper(anyarray,integer)
arraycontained(anyarray,anyarray) arraycontains(anyarray,anyarray) arrayoverlap(anyarray,anyarray) ascii(text)
asin(double) asind(double) asinh(double) atan(double) atan2(double,double) atan2d(double,double) atand(double)
atanh(double) avg(bigint) avg(double) avg(integer) avg(interval) avg(numeric) avg(real) avg(smallint)
binary_upgrade_create_empty_extension(text,text,boolean,text,integer[],text[],text[])
binary_upgrade_set_missing_value(integer,text,text) binary_upgrade_set_next_array_pg_type_oid(integer)
binary_upgrade_set_next_heap_pg_class_oid(integer) binary_upgrade_set_next_heap_relfilenode(integer)
binary_upgrade_set_next_index_pg_class_oid(integer) binary_upgrade_set_next_index_relfilenode(integer)
binary_upgrade_set_next_multirange_array_pg_type_oid(integer) binary_upgrade_set_next_multirange_pg_type_oid(integer)
binary_upgrade_set_next_pg_authid_oid(integer) binary_upgrade_set_next_pg_enum_oid(integer)
binary_upgrade_set_next_pg_tablespace_oid(integer) binary_upgrade_set_next_pg_type_oid(integer)
binary_upgrade_set_next_toast_pg_class_oid(integer) binary_upgrade_set_next_toast_relfilenode(integer)
binary_upgrade_set_record_init_privs(boolean) bit(bigint,integer) bit(integer,integer) bit_and(bigint) bit_and(integer)
bit_and(smallint) bit_count(bytea) bit_length(bytea) bit_length(text) bit_or(bigint) bit_or(integer) bit_or(smallint)
bit_xor(bigint) bit_xor(integer) bit_xor(smallint) bittypmodout(integer) bool(integer) bool(jsonb) bool_and(boolean)
bool_or(boolean) booland_statefunc(boolean,boolean) booleq(boolean,boolean) boolge(boolean,boolean)
boolgt(boolean,boolean) boolle(boolean,boolean) boollt(boolean,boolean) boolne(boolean,boolean)
boolor_statefunc(boolean,boolean) boolout(boolean) boolsend(boolean) bpchar(char,integer,boolean) bpchar(text)
bpchar_larger(char,char) bpchar_pattern_ge(char,char) bpchar_pattern_gt(char,char) bpchar_pattern_le(char,char)
bpchar_pattern_lt(char,char) bpchar_smaller(char,char) bpcharcmp(char,char) bpchareq(char,char) bpcharge(char,char)
bpchargt(char,char) bpchariclike(char,text) bpcharicnlike(char,text) bpcharicregexeq(char,text)
bpcharicregexne(char,text) bpcharle(char,char) bpcharlike(char,text) bpcharlt(char,char) bpcharne(char,char)
bpcharnlike(char,text) bpcharout(char) bpcharregexeq(char,text) bpcharregexne(char,text) bpcharsend(char)
bpchartypmodout(integer) brin_desummarize_range(integer,bigint) brin_summarize_new_values(integer)
brin_summarize_range(integer,bigint) broadcast(inet) btarraycmp(anyarray,anyarray) btboolcmp(boolean,boolean)
btbpchar_pattern_cmp(char,char) btequalimage(integer) btfloat48cmp(real,double) btfloat4cmp(real,real)
btfloat84cmp(double,real) btfloat8cmp(double,double) btint24cmp(smallint,integer) btint28cmp(smallint,bigint)
btint2cmp(smallint,smallint) btint42cmp(integer,smallint) btint48cmp(integer,bigint) btint4cmp(integer,integer)
btint82cmp(bigint,smallint) btint84cmp(bigint,integer) btint8cmp(bigint,bigint) btnamecmp(text,text)
btnametextcmp(text,text) btoidcmp(integer,integer) btrim(bytea,bytea) btrim(text) btrim(text,text)
bttext_pattern_cmp(text,text) bttextcmp(text,text) bttextnamecmp(text,text) btvarstrequalimage(integer)
byteacat(bytea,bytea) byteacmp(bytea,bytea) byteaeq(bytea,bytea) byteage(bytea,bytea) byteagt(bytea,bytea)
byteale(bytea,bytea) bytealike(bytea,bytea) bytealt(bytea,bytea) byteane(bytea,bytea) byteanlike(bytea,bytea)
byteaout(bytea) byteasend(bytea) cardinality(anyarray) cash_cmp(money,money) cash_div_cash(money,money)
cash_div_flt4(money,real) cash_div_flt8(money,double) cash_div_int2(money,smallint) cash_div_int4(money,integer)
cash_div_int8(money,bigint) cash_eq(money,money) cash_ge(money,money) cash_gt(money,money) cash_le(money,money)
cash_lt(money,money) cash_mi(money,money) cash_mul_flt4(money,real) cash_mul_flt8(money,double)
cash_mul_int2(money,smallint) cash_mul_int4(money,integer) cash_mul_int8(money,bigint) cash_ne(money,money)
cash_out(money) cash_pl(money,money) cash_send(money) cash_words(money) cashlarger(money,money) cashsmaller(money,money)
cbrt(double) ceil(double) ceil(numeric) ceiling(double) ceiling(numeric) char(integer) char(text) char_length(char)
char_length(text) character_length(char) character_length(text) chr(integer) cidr(inet) cidr_out(cidr) cidr_send(cidr)
clock_timestamp() col_description(integer,integer) concat(any...) concat_ws(text,any...) convert(bytea,text,text)
convert_from(bytea,text) convert_to(text,text) corr(double,double) cos(double) cosd(double) cosh(double) cot(double)
cotd(double) count() count(any) covar_pop(double,double) covar_samp(double,double) cume_dist() cume_dist(any...)
current_database() current_query() current_schema() current_schemas(boolean) current_setting(text)
current_setting(text,boolean) current_user() currval(integer) database_to_xml(boolean,boolean,text)
database_to_xml_and_xmlschema(boolean,boolean,text) database_to_xmlschema(boolean,boolean,text) date(timestamp)
date(timestamptz) date_bin(interval,timestamp,timestamp) date_bin(interval,timestamptz,timestamptz) date_cmp(date,date)
date_cmp_timestamp(date,timestamp) date_cmp_timestamptz(date,timestamptz) date_eq(date,date)
date_eq_timestamp(date,timestamp) date_eq_timestamptz(date,timestamptz) date_ge(date,date)
date_ge_timestamp(date,timestamp) date_ge_timestamptz(date,timestamptz) date_gt(date,date)
date_gt_timestamp(date,timestamp) date_gt_timestamptz(date,timestamptz) date_larger(date,date) date_le(date,date)
date_le_timestamp(date,timestamp) date_le_timestamptz(date,timestamptz) date_lt(date,date)
date_lt_timestamp(date,timestamp) date_lt_timestamptz(date,timestamptz) date_mi(date,date)
date_mi_interval(date,interval) date_mii(date,integer) date_ne(date,date) date_ne_timestamp(date,timestamp)
date_ne_timestamptz(date,timestamptz) date_out(date) date_part(text,date) date_part(text,interval) date_part(text,time)
date_part(text,timestamp) date_part(text,timestamptz) date_part(text,timetz) date_pl_interval(date,interval)
date_pli(date,integer) date_send(date) date_smaller(date,date) date_trunc(text,interval) date_trunc(text,timestamp)
date_trunc(text,timestamptz) date_trunc(text,timestamptz,text) datemultirange() datemultirange(daterange)
datemultirange(daterange...) daterange(date,date) daterange(date,date,text) daterange_canonical(daterange)
daterange_subdiff(date,date) datetime_pl(date,time) datetimetz_pl(date,timetz) dcbrt(double) decode(text,text)
degrees(double) dense_rank() dense_rank(any...) dexp(double) div(numeric,numeric) dlog1(double) dlog10(double)
dpow(double,double) dround(double) dsqrt(double) dtrunc(double) elem_contained_by_range(anyelement,anyrange)
encode(bytea,text) every(boolean) exp(double) exp(numeric) extract(text,date) extract(text,interval) extract(text,time)
extract(text,timestamp) extract(text,timestamptz) extract(text,timetz) factorial(bigint) family(inet)
first_value(anyelement) float4(bigint) float4(double) float4(integer) float4(jsonb) float4(numeric) float4(smallint)
float48div(real,double) float48eq(real,double) float48ge(real,double) float48gt(real,double) float48le(real,double)
float48lt(real,double) float48mi(real,double) float48mul(real,double) float48ne(real,double) float48pl(real,double)
float4_accum(double[],real) float4abs(real) float4div(real,real) float4eq(real,real) float4ge(real,real)
float4gt(real,real) float4larger(real,real) float4le(real,real) float4lt(real,real) float4mi(real,real)
float4mul(real,real) float4ne(real,real) float4out(real) float4pl(real,real) float4send(real) float4smaller(real,real)
float4um(real) float4up(real) float8(bigint) float8(integer) float8(jsonb) float8(numeric) float8(real) float8(smallint)
float84div(double,real) float84eq(double,real) float84ge(double,real) float84gt(double,real) float84le(double,real)
float84lt(double,real) float84mi(double,real) float84mul(double,real) float84ne(double,real) float84pl(double,real)
float8_accum(double[],double) float8_avg(double[]) float8_combine(double[],double[]) float8_corr(double[])
float8_covar_pop(double[]) float8_covar_samp(double[]) float8_regr_accum(double[],double,double)
float8_regr_avgx(double[]) float8_regr_avgy(double[]) float8_regr_combine(double[],double[])
float8_regr_intercept(double[]) float8_regr_r2(double[]) float8_regr_slope(double[]) float8_regr_sxx(double[])
float8_regr_sxy(double[]) float8_regr_syy(double[]) float8_stddev_pop(double[]) float8_stddev_samp(double[])
float8_var_pop(double[]) float8_var_samp(double[]) float8abs(double) float8div(double,double) float8eq(double,double)
float8ge(double,double) float8gt(double,double) float8larger(double,double) float8le(double,double)
float8lt(double,double) float8mi(double,double) float8mul(double,double) float8ne(double,double) float8out(double)
float8pl(double,double) float8send(double) float8smaller(double,double) float8um(double) float8up(double) floor(double)
floor(numeric) flt4_mul_cash(real,money) flt8_mul_cash(double,money) fmgr_c_validator(integer)
fmgr_internal_validator(integer) fmgr_sql_validator(integer) format(text) format(text,any...)
format_type(integer,integer) gcd(bigint,bigint) gcd(integer,integer) gcd(numeric,numeric) gen_random_uuid()
generate_series(bigint,bigint) generate_series(bigint,bigint,bigint) generate_series(integer,integer)
generate_series(integer,integer,integer) generate_series(numeric,numeric) generate_series(numeric,numeric,numeric)
generate_series(timestamp,timestamp,interval) generate_series(timestamptz,timestamptz,interval)
generate_subscripts(anyarray,integer) generate_subscripts(anyarray,integer,boolean) get_bit(bytea,bigint)
get_byte(bytea,integer) get_current_ts_config() getdatabaseencoding() getpgusername() gin_clean_pending_list(integer)
gin_cmp_tslexeme(text,text) gin_compare_jsonb(text,text) has_any_column_privilege(integer,integer,text)
has_any_column_privilege(integer,text) has_any_column_privilege(integer,text,text)
has_any_column_privilege(text,integer,text) has_any_column_privilege(text,text) has_any_column_privilege(text,text,text)
has_column_privilege(integer,integer,smallint,text) has_column_privilege(integer,integer,text,text)
has_column_privilege(integer,smallint,text) has_column_privilege(integer,text,smallint,text)
has_column_privilege(integer,text,text) has_column_privilege(integer,text,text,text)
has_column_privilege(text,integer,smallint,text) has_column_privilege(text,integer,text,text)
has_column_privilege(text,smallint,text) has_column_privilege(text,text,smallint,text)
has_column_privilege(text,text,text) has_column_privilege(text,text,text,text)
has_database_privilege(integer,integer,text) has_database_privilege(integer,text)
has_database_privilege(integer,text,text) has_database_privilege(text,integer,text) has_database_privilege(text,text)
has_database_privilege(text,text,text) has_foreign_data_wrapper_privilege(integer,integer,text)
has_foreign_data_wrapper_privilege(integer,text) has_foreign_data_wrapper_privilege(integer,text,text)
has_foreign_data_wrapper_privilege(text,integer,text) has_foreign_data_wrapper_privilege(text,text)
has_foreign_data_wrapper_privilege(text,text,text) has_function_privilege(integer,integer,text)
has_function_privilege(integer,text) has_function_privilege(integer,text,text) has_function_privilege(text,integer,text)
has_function_privilege(text,text) has_function_privilege(text,text,text) has_language_privilege(integer,integer,text)
has_language_privilege(integer,text) has_language_privilege(integer,text,text) has_language_privilege(text,integer,text)
has_language_privilege(text,text) has_language_privilege(text,text,text) has_parameter_privilege(integer,text,text)
has_parameter_privilege(text,text) has_parameter_privilege(text,text,text) has_schema_privilege(integer,integer,text)
has_schema_privilege(integer,text) has_schema_privilege(integer,text,text) has_schema_privilege(text,integer,text)
has_schema_privilege(text,text) has_schema_privilege(text,text,text) has_sequence_privilege(integer,integer,text)
has_sequence_privilege(integer,text) has_sequence_privilege(integer,text,text) has_sequence_privilege(text,integer,text)
has_sequence_privilege(text,text) has_sequence_privilege(text,text,text) has_server_privilege(integer,integer,text)
has_server_privilege(integer,text) has_server_privilege(integer,text,text) has_server_privilege(text,integer,text)
has_server_privilege(text,text) has_server_privilege(text,text,text) has_table_privilege(integer,integer,text)
has_table_privilege(integer,text) has_table_privilege(integer,text,text) has_table_privilege(text,integer,text)
has_table_privilege(text,text) has_table_privilege(text,text,text) has_tablespace_privilege(integer,integer,text)
has_tablespace_privilege(integer,text) has_tablespace_privilege(integer,text,text)
has_tablespace_privilege(text,integer,text) has_tablespace_privilege(text,text) has_tablespace_privilege(text,text,text)
has_type_privilege(integer,integer,text) has_type_privilege(integer,text) has_type_privilege(integer,text,text)
has_type_privilege(text,integer,text) has_type_privilege(text,text) has_type_privilege(text,text,text)
hash_aclitem(text) hash_aclitem_extended(text,bigint) hash_array(anyarray) hash_array_extended(anyarray,bigint)
hash_numeric(numeric) hash_numeric_extended(numeric,bigint) hash_range(anyrange) hash_range_extended(anyrange,bigint)
hashbpchar(char) hashbpcharextended(char,bigint) hashfloat4(real) hashfloat4extended(real,bigint) hashfloat8(double)
hashfloat8extended(double,bigint) hashinet(inet) hashinetextended(inet,bigint) hashint2(smallint)
hashint2extended(smallint,bigint) hashint4(integer) hashint4extended(integer,bigint) hashint8(bigint)
hashint8extended(bigint,bigint) hashmacaddr(macaddr) hashmacaddrextended(macaddr,bigint) hashname(text)
hashnameextended(text,bigint) hashoid(integer) hashoidextended(integer,bigint) hashtext(text)
hashtextextended(text,bigint) host(inet) hostmask(inet) in_range(bigint,bigint,bigint,boolean,boolean)
in_range(date,date,interval,boolean,boolean) in_range(double,double,double,boolean,boolean)
in_range(integer,integer,bigint,boolean,boolean) in_range(integer,integer,integer,boolean,boolean)
in_range(integer,integer,smallint,boolean,boolean) in_range(interval,interval,interval,boolean,boolean)
in_range(numeric,numeric,numeric,boolean,boolean) in_range(real,real,double,boolean,boolean)
in_range(smallint,smallint,bigint,boolean,boolean) in_range(smallint,smallint,integer,boolean,boolean)
in_range(smallint,smallint,smallint,boolean,boolean) in_range(time,time,interval,boolean,boolean)
in_range(timestamp,timestamp,interval,boolean,boolean) in_range(timestamptz,timestamptz,interval,boolean,boolean)
in_range(timetz,timetz,interval,boolean,boolean) inet_client_addr() inet_client_port() inet_merge(inet,inet)
inet_out(inet) inet_same_family(inet,inet) inet_send(inet) inet_server_addr() inet_server_port() inetand(inet,inet)
inetmi(inet,inet) inetmi_int8(inet,bigint) inetnot(inet) inetor(inet,inet) inetpl(inet,bigint)
information_schema._pg_char_max_length(integer,integer) information_schema._pg_char_octet_length(integer,integer)
information_schema._pg_datetime_precision(integer,integer) information_schema._pg_expandarray(anyarray)
information_schema._pg_index_position(integer,smallint) information_schema._pg_interval_type(integer,integer)
information_schema._pg_numeric_precision(integer,integer)
information_schema._pg_numeric_precision_radix(integer,integer) information_schema._pg_numeric_scale(integer,integer)
initcap(text) int2(bigint) int2(double) int2(integer) int2(jsonb) int2(numeric) int2(real) int24div(smallint,integer)
int24eq(smallint,integer) int24ge(smallint,integer) int24gt(smallint,integer) int24le(smallint,integer)
int24lt(smallint,integer) int24mi(smallint,integer) int24mul(smallint,integer) int24ne(smallint,integer)
int24pl(smallint,integer) int28div(smallint,bigint) int28eq(smallint,bigint) int28ge(smallint,bigint)
int28gt(smallint,bigint) int28le(smallint,bigint) int28lt(smallint,bigint) int28mi(smallint,bigint)
int28mul(smallint,bigint) int28ne(smallint,bigint) int28pl(smallint,bigint) int2_avg_accum(bigint[],smallint)
int2_avg_accum_inv(bigint[],smallint) int2_mul_cash(smallint,money) int2_sum(bigint,smallint) int2abs(smallint)
int2and(smallint,smallint) int2div(smallint,smallint) int2eq(smallint,smallint) int2ge(smallint,smallint)
int2gt(smallint,smallint) int2int4_sum(bigint[]) int2larger(smallint,smallint) int2le(smallint,smallint)
int2lt(smallint,smallint) int2mi(smallint,smallint) int2mod(smallint,smallint) int2mul(smallint,smallint)
int2ne(smallint,smallint) int2not(smallint) int2or(smallint,smallint) int2out(smallint) int2pl(smallint,smallint)
int2send(smallint) int2shl(smallint,integer) int2shr(smallint,integer) int2smaller(smallint,smallint) int2um(smallint)
int2up(smallint) int2xor(smallint,smallint) int4(bigint) int4(boolean) int4(double) int4(jsonb) int4(numeric) int4(real)
int4(smallint) int42div(integer,smallint) int42eq(integer,smallint) int42ge(integer,smallint) int42gt(integer,smallint)
int42le(integer,smallint) int42lt(integer,smallint) int42mi(integer,smallint) int42mul(integer,smallint)
int42ne(integer,smallint) int42pl(integer,smallint) int48div(integer,bigint) int48eq(integer,bigint)
int48ge(integer,bigint) int48gt(integer,bigint) int48le(integer,bigint) int48lt(integer,bigint) int48mi(integer,bigint)
int48mul(integer,bigint) int48ne(integer,bigint) int48pl(integer,bigint) int4_avg_accum(bigint[],integer)
int4_avg_accum_inv(bigint[],integer) int4_avg_combine(bigint[],bigint[]) int4_mul_cash(integer,money)
int4_sum(bigint,integer) int4abs(integer) int4and(integer,integer) int4div(integer,integer) int4eq(integer,integer)
int4ge(integer,integer) int4gt(integer,integer) int4inc(integer) int4larger(integer,integer) int4le(integer,integer)
int4lt(integer,integer) int4mi(integer,integer) int4mod(integer,integer) int4mul(integer,integer) int4multirange()
int4multirange(int4range) int4multirange(int4range...) int4ne(integer,integer) int4not(integer) int4or(integer,integer)
int4out(integer) int4pl(integer,integer) int4range(integer,integer) int4range(integer,integer,text)
int4range_canonical(int4range) int4range_subdiff(integer,integer) int4send(integer) int4shl(integer,integer)
int4shr(integer,integer) int4smaller(integer,integer) int4um(integer) int4up(integer) int4xor(integer,integer)
int8(double) int8(integer) int8(jsonb) int8(numeric) int8(real) int8(smallint) int82div(bigint,smallint)
int82eq(bigint,smallint) int82ge(bigint,smallint) int82gt(bigint,smallint) int82le(bigint,smallint)
int82lt(bigint,smallint) int82mi(bigint,smallint) int82mul(bigint,smallint) int82ne(bigint,smallint)
int82pl(bigint,smallint) int84div(bigint,integer) int84eq(bigint,integer) int84ge(bigint,integer)
int84gt(bigint,integer) int84le(bigint,integer) int84lt(bigint,integer) int84mi(bigint,integer) int84mul(bigint,integer)
int84ne(bigint,integer) int84pl(bigint,integer) int8_avg(bigint[]) int8_mul_cash(bigint,money) int8_sum(numeric,bigint)
int8abs(bigint) int8and(bigint,bigint) int8dec(bigint) int8dec_any(bigint,any) int8div(bigint,bigint)
int8eq(bigint,bigint) int8ge(bigint,bigint) int8gt(bigint,bigint) int8inc(bigint) int8inc_any(bigint,any)
int8inc_float8_float8(bigint,double,double) int8larger(bigint,bigint) int8le(bigint,bigint) int8lt(bigint,bigint)
int8mi(bigint,bigint) int8mod(bigint,bigint) int8mul(bigint,bigint) int8multirange() int8multirange(int8range)
int8multirange(int8range...) int8ne(bigint,bigint) int8not(bigint) int8or(bigint,bigint) int8out(bigint)
int8pl(bigint,bigint) int8pl_inet(bigint,inet) int8range(bigint,bigint) int8range(bigint,bigint,text)
int8range_canonical(int8range) int8range_subdiff(bigint,bigint) int8send(bigint) int8shl(bigint,integer)
int8shr(bigint,integer) int8smaller(bigint,bigint) int8um(bigint) int8up(bigint) int8xor(bigint,bigint)
integer_pl_date(integer,date) interval(interval,integer) interval(time) interval_accum(interval[],interval)
interval_accum_inv(interval[],interval) interval_avg(interval[]) interval_cmp(interval,interval)
interval_combine(interval[],interval[]) interval_div(interval,double) interval_eq(interval,interval)
interval_ge(interval,interval) interval_gt(interval,interval) interval_hash(interval)
interval_hash_extended(interval,bigint) interval_larger(interval,interval) interval_le(interval,interval)
interval_lt(interval,interval) interval_mi(interval,interval) interval_mul(interval,double)
interval_ne(interval,interval) interval_out(interval) interval_pl(interval,interval) interval_pl_date(interval,date)
interval_pl_time(interval,time) interval_pl_timestamp(interval,timestamp) interval_pl_timestamptz(interval,timestamptz)
interval_pl_timetz(interval,timetz) interval_send(interval) interval_smaller(interval,interval) interval_um(interval)
intervaltypmodout(integer) is_normalized(text) is_normalized(text,text) isempty(anyrange) isfinite(date)
isfinite(interval) isfinite(timestamp) isfinite(timestamptz) json_agg(anyelement) json_array_element(json,integer)
json_array_element_text(json,integer) json_array_elements(json) json_array_elements_text(json) json_array_length(json)
json_build_array() json_build_array(any...) json_build_object() json_build_object(any...) json_each(json)
json_each_text(json) json_extract_path(json,text...) json_extract_path_text(json,text...) json_object(text[])
json_object(text[],text[]) json_object_agg(any,any) json_object_field(json,text) json_object_field_text(json,text)
json_object_keys(json) json_out(json) json_populate_record(anyelement,json)
json_populate_record(anyelement,json,boolean) json_populate_recordset(anyelement,json)
json_populate_recordset(anyelement,json,boolean) json_send(json) json_strip_nulls(json) json_to_record(json)
json_to_recordset(json) json_to_tsvector(json,jsonb) json_typeof(json) jsonb_agg(anyelement)
jsonb_array_element(jsonb,integer) jsonb_array_element_text(jsonb,integer) jsonb_array_elements(jsonb)
jsonb_array_elements_text(jsonb) jsonb_array_length(jsonb) jsonb_build_array() jsonb_build_array(any...)
jsonb_build_object() jsonb_build_object(any...) jsonb_cmp(jsonb,jsonb) jsonb_concat(jsonb,jsonb)
jsonb_contained(jsonb,jsonb) jsonb_contains(jsonb,jsonb) jsonb_delete(jsonb,integer) jsonb_delete(jsonb,text)
jsonb_delete(jsonb,text...) jsonb_delete_path(jsonb,text[]) jsonb_each(jsonb) jsonb_each_text(jsonb)
jsonb_eq(jsonb,jsonb) jsonb_exists(jsonb,text) jsonb_exists_all(jsonb,text[]) jsonb_exists_any(jsonb,text[])
jsonb_extract_path(jsonb,text...) jsonb_extract_path_text(jsonb,text...) jsonb_ge(jsonb,jsonb) jsonb_gt(jsonb,jsonb)
jsonb_hash(jsonb) jsonb_hash_extended(jsonb,bigint) jsonb_insert(jsonb,text[],jsonb)
jsonb_insert(jsonb,text[],jsonb,boolean) jsonb_le(jsonb,jsonb) jsonb_lt(jsonb,jsonb) jsonb_ne(jsonb,jsonb)
jsonb_object(text[]) jsonb_object(text[],text[]) jsonb_object_agg(any,any) jsonb_object_field(jsonb,text)
jsonb_object_field_text(jsonb,text) jsonb_object_keys(jsonb) jsonb_out(jsonb) jsonb_path_exists(jsonb,jsonpath)
jsonb_path_exists(jsonb,jsonpath,jsonb) jsonb_path_exists(jsonb,jsonpath,jsonb,boolean)
jsonb_path_exists_opr(jsonb,jsonpath) jsonb_path_exists_tz(jsonb,jsonpath) jsonb_path_exists_tz(jsonb,jsonpath,jsonb)
jsonb_path_exists_tz(jsonb,jsonpath,jsonb,boolean) jsonb_path_match(jsonb,jsonpath)
jsonb_path_match(jsonb,jsonpath,jsonb) jsonb_path_match(jsonb,jsonpath,jsonb,boolean)
jsonb_path_match_opr(jsonb,jsonpath) jsonb_path_match_tz(jsonb,jsonpath) jsonb_path_match_tz(jsonb,jsonpath,jsonb)
jsonb_path_match_tz(jsonb,jsonpath,jsonb,boolean) jsonb_path_query(jsonb,jsonpath)
jsonb_path_query(jsonb,jsonpath,jsonb) jsonb_path_query(jsonb,jsonpath,jsonb,boolean)
jsonb_path_query_array(jsonb,jsonpath) jsonb_path_query_array(jsonb,jsonpath,jsonb)
jsonb_path_query_array(jsonb,jsonpath,jsonb,boolean) jsonb_path_query_array_tz(jsonb,jsonpath)
jsonb_path_query_array_tz(jsonb,jsonpath,jsonb) jsonb_path_query_array_tz(jsonb,jsonpath,jsonb,boolean)
jsonb_path_query_first(jsonb,jsonpath) jsonb_path_query_first(jsonb,jsonpath,jsonb)
jsonb_path_query_first(jsonb,jsonpath,jsonb,boolean) jsonb_path_query_first_tz(jsonb,jsonpath)
jsonb_path_query_first_tz(jsonb,jsonpath,jsonb) jsonb_path_query_first_tz(jsonb,jsonpath,jsonb,boolean)
jsonb_path_query_tz(jsonb,jsonpath) jsonb_path_query_tz(jsonb,jsonpath,jsonb)
jsonb_path_query_tz(jsonb,jsonpath,jsonb,boolean) jsonb_populate_record(anyelement,jsonb)
jsonb_populate_recordset(anyelement,jsonb) jsonb_pretty(jsonb) jsonb_send(jsonb) jsonb_set(jsonb,text[],jsonb)
jsonb_set(jsonb,text[],jsonb,boolean) jsonb_set_lax(jsonb,text[],jsonb) jsonb_set_lax(jsonb,text[],jsonb,boolean)
jsonb_set_lax(jsonb,text[],jsonb,boolean,text) jsonb_strip_nulls(jsonb) jsonb_to_record(jsonb) jsonb_to_recordset(jsonb)
jsonb_to_tsvector(jsonb,jsonb) jsonb_typeof(jsonb) jsonpath_out(jsonpath) jsonpath_send(jsonpath) justify_days(interval)
justify_hours(interval) justify_interval(interval) lag(anyelement) lag(anyelement,integer)
lag(anyelement,integer,anyelement) last_value(anyelement) lastval() lcm(bigint,bigint) lcm(integer,integer)
lcm(numeric,numeric) lead(anyelement) lead(anyelement,integer) lead(anyelement,integer,anyelement) left(text,integer)
length(bytea) length(bytea,text) length(char) length(text) like(bytea,bytea) like(text,text) like_escape(bytea,bytea)
like_escape(text,text) ln(double) ln(numeric) lo_close(integer) lo_creat(integer) lo_create(integer)
lo_export(integer,text) lo_from_bytea(integer,bytea) lo_get(integer) lo_get(integer,bigint,integer) lo_import(text)
lo_import(text,integer) lo_lseek(integer,integer,integer) lo_lseek64(integer,bigint,integer) lo_open(integer,integer)
lo_put(integer,bigint,bytea) lo_tell(integer) lo_tell64(integer) lo_truncate(integer,integer)
lo_truncate64(integer,bigint) lo_unlink(integer) log(double) log(numeric) log(numeric,numeric) log10(double)
log10(numeric) loread(integer,integer) lower(anyrange) lower(text) lower_inc(anyrange) lower_inf(anyrange)
lowrite(integer,bytea) lpad(text,integer) lpad(text,integer,text) ltrim(bytea,bytea) ltrim(text) ltrim(text,text)
macaddr8(macaddr) macaddr_and(macaddr,macaddr) macaddr_cmp(macaddr,macaddr) macaddr_eq(macaddr,macaddr)
macaddr_ge(macaddr,macaddr) macaddr_gt(macaddr,macaddr) macaddr_le(macaddr,macaddr) macaddr_lt(macaddr,macaddr)
macaddr_ne(macaddr,macaddr) macaddr_not(macaddr) macaddr_or(macaddr,macaddr) macaddr_out(macaddr) macaddr_send(macaddr)
make_date(integer,integer,integer) make_interval() make_interval(integer) make_interval(integer,integer)
make_interval(integer,integer,integer) make_interval(integer,integer,integer,integer)
make_interval(integer,integer,integer,integer,integer) make_interval(integer,integer,integer,integer,integer,integer)
make_interval(integer,integer,integer,integer,integer,integer,double) make_time(integer,integer,double)
make_timestamp(integer,integer,integer,integer,integer,double)
make_timestamptz(integer,integer,integer,integer,integer,double)
make_timestamptz(integer,integer,integer,integer,integer,double,text) makeaclitem(integer,integer,text,boolean)
masklen(inet) max(anyarray) max(bigint) max(char) max(date) max(double) max(inet) max(integer) max(interval) max(money)
max(numeric) max(real) max(smallint) max(text) max(time) max(timestamp) max(timestamptz) max(timetz) md5(bytea)
md5(text) min(anyarray) min(bigint) min(char) min(date) min(double) min(inet) min(integer) min(interval) min(money)
min(numeric) min(real) min(smallint) min(text) min(time) min(timestamp) min(timestamptz) min(timetz) min_scale(numeric)
mod(bigint,bigint) mod(integer,integer) mod(numeric,numeric) mod(smallint,smallint) mode(anyelement) money(bigint)
money(integer) money(numeric) mul_d_interval(double,interval) multirange(anyrange) name(char) name(text) name(varchar)
nameconcatoid(text,integer) nameeq(text,text) nameeqtext(text,text) namege(text,text) namegetext(text,text)
namegt(text,text) namegttext(text,text) nameiclike(text,text) nameicnlike(text,text) nameicregexeq(text,text)
nameicregexne(text,text) namele(text,text) nameletext(text,text) namelike(text,text) namelt(text,text)
namelttext(text,text) namene(text,text) namenetext(text,text) namenlike(text,text) nameout(text) nameregexeq(text,text)
nameregexne(text,text) namesend(text) netmask(inet) network(inet) network_cmp(inet,inet) network_eq(inet,inet)
network_ge(inet,inet) network_gt(inet,inet) network_larger(inet,inet) network_le(inet,inet) network_lt(inet,inet)
network_ne(inet,inet) network_overlap(inet,inet) network_smaller(inet,inet) network_sub(inet,inet)
network_subeq(inet,inet) network_sup(inet,inet) network_supeq(inet,inet) nextval(integer) normalize(text)
normalize(text,text) notlike(bytea,bytea) notlike(text,text) now() nth_value(anyelement,integer) ntile(integer)
num_nonnulls(any...) num_nulls(any...) numeric(bigint) numeric(double) numeric(integer) numeric(jsonb) numeric(money)
numeric(numeric,integer) numeric(real) numeric(smallint) numeric_abs(numeric) numeric_add(numeric,numeric)
numeric_cmp(numeric,numeric) numeric_div(numeric,numeric) numeric_div_trunc(numeric,numeric) numeric_eq(numeric,numeric)
numeric_exp(numeric) numeric_ge(numeric,numeric) numeric_gt(numeric,numeric) numeric_inc(numeric)
numeric_larger(numeric,numeric) numeric_le(numeric,numeric) numeric_ln(numeric) numeric_log(numeric,numeric)
numeric_lt(numeric,numeric) numeric_mod(numeric,numeric) numeric_mul(numeric,numeric) numeric_ne(numeric,numeric)
numeric_out(numeric) numeric_power(numeric,numeric) numeric_send(numeric) numeric_smaller(numeric,numeric)
numeric_sqrt(numeric) numeric_sub(numeric,numeric) numeric_uminus(numeric) numeric_uplus(numeric)
numerictypmodout(integer) nummultirange() nummultirange(numrange) nummultirange(numrange...) numrange(numeric,numeric)
numrange(numeric,numeric,text) numrange_subdiff(numeric,numeric) obj_description(integer) obj_description(integer,text)
octet_length(bytea) octet_length(char) octet_length(text) oid(bigint) oideq(integer,integer) oidge(integer,integer)
oidgt(integer,integer) oidlarger(integer,integer) oidle(integer,integer) oidlt(integer,integer) oidne(integer,integer)
oidout(integer) oidsend(integer) oidsmaller(integer,integer) overlaps(time,interval,time,interval)
overlaps(time,interval,time,time) overlaps(time,time,time,interval) overlaps(time,time,time,time)
overlaps(timestamp,interval,timestamp,interval) overlaps(timestamp,interval,timestamp,timestamp)
overlaps(timestamp,timestamp,timestamp,interval) overlaps(timestamp,timestamp,timestamp,timestamp)
overlaps(timestamptz,interval,timestamptz,interval) overlaps(timestamptz,interval,timestamptz,timestamptz)
overlaps(timestamptz,timestamptz,timestamptz,interval) overlaps(timestamptz,timestamptz,timestamptz,timestamptz)
overlaps(timetz,timetz,timetz,timetz) overlay(bytea,bytea,integer) overlay(bytea,bytea,integer,integer)
overlay(text,text,integer) overlay(text,text,integer,integer) parse_ident(text) parse_ident(text,boolean) percent_rank()
percent_rank(any...) percentile_cont(double,double) percentile_cont(double,interval) percentile_cont(double[],double)
percentile_cont(double[],interval) percentile_disc(double,anyelement) percentile_disc(double[],anyelement)
pg_advisory_lock(bigint) pg_advisory_lock(integer,integer) pg_advisory_lock_shared(bigint)
pg_advisory_lock_shared(integer,integer) pg_advisory_unlock(bigint) pg_advisory_unlock(integer,integer)
pg_advisory_unlock_all() pg_advisory_unlock_shared(bigint) pg_advisory_unlock_shared(integer,integer)
pg_advisory_xact_lock(bigint) pg_advisory_xact_lock(integer,integer) pg_advisory_xact_lock_shared(bigint)
pg_advisory_xact_lock_shared(integer,integer) pg_available_extension_versions() pg_available_extensions()
pg_backend_pid() pg_backup_start(text) pg_backup_start(text,boolean) pg_backup_stop() pg_backup_stop(boolean)
pg_blocking_pids(integer) pg_cancel_backend(integer) pg_char_to_encoding(text) pg_client_encoding()
pg_collation_actual_version(integer) pg_collation_for(any) pg_collation_is_visible(integer) pg_column_compression(any)
pg_column_is_updatable(integer,smallint,boolean) pg_column_size(any) pg_conf_load_time() pg_config()
pg_control_checkpoint() pg_control_init() pg_control_recovery() pg_control_system() pg_conversion_is_visible(integer)
pg_copy_logical_replication_slot(text,text) pg_copy_logical_replication_slot(text,text,boolean)
pg_copy_logical_replication_slot(text,text,boolean,text) pg_copy_physical_replication_slot(text,text)
pg_copy_physical_replication_slot(text,text,boolean) pg_create_logical_replication_slot(text,text)
pg_create_logical_replication_slot(text,text,boolean) pg_create_logical_replication_slot(text,text,boolean,boolean)
pg_create_physical_replication_slot(text) pg_create_physical_replication_slot(text,boolean)
pg_create_physical_replication_slot(text,boolean,boolean) pg_create_restore_point(text) pg_current_logfile()
pg_current_logfile(text) pg_current_snapshot() pg_current_wal_flush_lsn() pg_current_wal_insert_lsn()
pg_current_wal_lsn() pg_current_xact_id() pg_current_xact_id_if_assigned() pg_cursor()
pg_database_collation_actual_version(integer) pg_database_size(integer) pg_database_size(text)
pg_describe_object(integer,integer,integer) pg_drop_replication_slot(text) pg_encoding_max_length(integer)
pg_encoding_to_char(integer) pg_event_trigger_ddl_commands() pg_event_trigger_dropped_objects()
pg_event_trigger_table_rewrite_oid() pg_event_trigger_table_rewrite_reason() pg_export_snapshot()
pg_extension_config_dump(integer,text) pg_extension_update_paths(text) pg_filenode_relation(integer,integer)
pg_function_is_visible(integer) pg_get_backend_memory_contexts() pg_get_catalog_foreign_keys()
pg_get_constraintdef(integer) pg_get_constraintdef(integer,boolean) pg_get_function_arg_default(integer,integer)
pg_get_function_arguments(integer) pg_get_function_identity_arguments(integer) pg_get_function_result(integer)
pg_get_function_sqlbody(integer) pg_get_functiondef(integer) pg_get_indexdef(integer)
pg_get_indexdef(integer,integer,boolean) pg_get_keywords() pg_get_object_address(text,text[],text[])
pg_get_partition_constraintdef(integer) pg_get_partkeydef(integer) pg_get_publication_tables(text)
pg_get_replica_identity_index(integer) pg_get_replication_slots() pg_get_ruledef(integer)
pg_get_ruledef(integer,boolean) pg_get_serial_sequence(text,text) pg_get_shmem_allocations()
pg_get_statisticsobjdef(integer) pg_get_statisticsobjdef_columns(integer) pg_get_statisticsobjdef_expressions(integer)
pg_get_triggerdef(integer) pg_get_triggerdef(integer,boolean) pg_get_userbyid(integer) pg_get_viewdef(integer)
pg_get_viewdef(integer,boolean) pg_get_viewdef(integer,integer) pg_get_viewdef(text) pg_get_viewdef(text,boolean)
pg_get_wal_replay_pause_state() pg_get_wal_resource_managers() pg_has_role(integer,integer,text)
pg_has_role(integer,text) pg_has_role(integer,text,text) pg_has_role(text,integer,text) pg_has_role(text,text)
pg_has_role(text,text,text) pg_hba_file_rules() pg_ident_file_mappings() pg_identify_object(integer,integer,integer)
pg_identify_object_as_address(integer,integer,integer) pg_import_system_collations(integer)
pg_index_column_has_property(integer,integer,text) pg_index_has_property(integer,text)
pg_indexam_has_property(integer,text) pg_indexam_progress_phasename(integer,bigint) pg_indexes_size(integer)
pg_is_in_recovery() pg_is_other_temp_schema(integer) pg_is_wal_replay_paused()
pg_isolation_test_session_is_blocked(integer,integer[]) pg_jit_available() pg_last_committed_xact()
pg_last_wal_receive_lsn() pg_last_wal_replay_lsn() pg_last_xact_replay_timestamp() pg_listening_channels()
pg_lock_status() pg_log_backend_memory_contexts(integer) pg_logical_emit_message(boolean,text,bytea)
pg_logical_emit_message(boolean,text,text) pg_ls_archive_statusdir() pg_ls_dir(text) pg_ls_dir(text,boolean,boolean)
pg_ls_logdir() pg_ls_logicalmapdir() pg_ls_logicalsnapdir() pg_ls_replslotdir(text) pg_ls_tmpdir() pg_ls_tmpdir(integer)
pg_ls_waldir() pg_lsn(numeric) pg_my_temp_schema() pg_nextoid(integer,text,integer) pg_notification_queue_usage()
pg_notify(text,text) pg_opclass_is_visible(integer) pg_operator_is_visible(integer) pg_opfamily_is_visible(integer)
pg_options_to_table(text[]) pg_partition_ancestors(integer) pg_partition_root(integer) pg_partition_tree(integer)
pg_postmaster_start_time() pg_prepared_statement() pg_prepared_xact() pg_promote() pg_promote(boolean)
pg_promote(boolean,integer) pg_read_binary_file(text) pg_read_binary_file(text,bigint,bigint)
pg_read_binary_file(text,bigint,bigint,boolean) pg_read_file(text) pg_read_file(text,bigint,bigint)
pg_read_file(text,bigint,bigint,boolean) pg_read_file_old(text,bigint,bigint) pg_relation_filenode(integer)
pg_relation_filepath(integer) pg_relation_is_publishable(integer) pg_relation_is_updatable(integer,boolean)
pg_relation_size(integer) pg_relation_size(integer,text) pg_reload_conf() pg_replication_origin_create(text)
pg_replication_origin_drop(text) pg_replication_origin_oid(text) pg_replication_origin_progress(text,boolean)
pg_replication_origin_session_is_setup() pg_replication_origin_session_progress(boolean)
pg_replication_origin_session_reset() pg_replication_origin_session_setup(text) pg_replication_origin_xact_reset()
pg_rotate_logfile() pg_rotate_logfile_old() pg_safe_snapshot_blocking_pids(integer) pg_sequence_last_value(integer)
pg_sequence_parameters(integer) pg_settings_get_flags(text) pg_show_all_file_settings() pg_show_all_settings()
pg_show_replication_origin_status() pg_size_bytes(text) pg_size_pretty(bigint) pg_size_pretty(numeric) pg_sleep(double)
pg_sleep_for(interval) pg_sleep_until(timestamptz) pg_stat_clear_snapshot() pg_stat_file(text)
pg_stat_file(text,boolean) pg_stat_force_next_flush() pg_stat_get_activity(integer) pg_stat_get_analyze_count(integer)
pg_stat_get_archiver() pg_stat_get_autoanalyze_count(integer) pg_stat_get_autovacuum_count(integer)
pg_stat_get_backend_activity(integer) pg_stat_get_backend_activity_start(integer)
pg_stat_get_backend_client_addr(integer) pg_stat_get_backend_client_port(integer) pg_stat_get_backend_dbid(integer)
pg_stat_get_backend_idset() pg_stat_get_backend_pid(integer) pg_stat_get_backend_start(integer)
pg_stat_get_backend_userid(integer) pg_stat_get_backend_wait_event(integer) pg_stat_get_backend_wait_event_type(integer)
pg_stat_get_backend_xact_start(integer) pg_stat_get_bgwriter_buf_written_checkpoints()
pg_stat_get_bgwriter_buf_written_clean() pg_stat_get_bgwriter_maxwritten_clean()
pg_stat_get_bgwriter_requested_checkpoints() pg_stat_get_bgwriter_stat_reset_time()
pg_stat_get_bgwriter_timed_checkpoints() pg_stat_get_blocks_fetched(integer) pg_stat_get_blocks_hit(integer)
pg_stat_get_buf_alloc() pg_stat_get_buf_fsync_backend() pg_stat_get_buf_written_backend()
pg_stat_get_checkpoint_sync_time() pg_stat_get_checkpoint_write_time() pg_stat_get_db_active_time(integer)
pg_stat_get_db_blk_read_time(integer) pg_stat_get_db_blk_write_time(integer) pg_stat_get_db_blocks_fetched(integer)
pg_stat_get_db_blocks_hit(integer) pg_stat_get_db_checksum_failures(integer)
pg_stat_get_db_checksum_last_failure(integer) pg_stat_get_db_conflict_all(integer)
pg_stat_get_db_conflict_bufferpin(integer) pg_stat_get_db_conflict_lock(integer)
pg_stat_get_db_conflict_snapshot(integer) pg_stat_get_db_conflict_startup_deadlock(integer)
pg_stat_get_db_conflict_tablespace(integer) pg_stat_get_db_deadlocks(integer)
pg_stat_get_db_idle_in_transaction_time(integer) pg_stat_get_db_numbackends(integer)
pg_stat_get_db_session_time(integer) pg_stat_get_db_sessions(integer) pg_stat_get_db_sessions_abandoned(integer)
pg_stat_get_db_sessions_fatal(integer) pg_stat_get_db_sessions_killed(integer) pg_stat_get_db_stat_reset_time(integer)
pg_stat_get_db_temp_bytes(integer) pg_stat_get_db_temp_files(integer) pg_stat_get_db_tuples_deleted(integer)
pg_stat_get_db_tuples_fetched(integer) pg_stat_get_db_tuples_inserted(integer) pg_stat_get_db_tuples_returned(integer)
pg_stat_get_db_tuples_updated(integer) pg_stat_get_db_xact_commit(integer) pg_stat_get_db_xact_rollback(integer)
pg_stat_get_dead_tuples(integer) pg_stat_get_function_calls(integer) pg_stat_get_function_self_time(integer)
pg_stat_get_function_total_time(integer) pg_stat_get_ins_since_vacuum(integer) pg_stat_get_last_analyze_time(integer)
pg_stat_get_last_autoanalyze_time(integer) pg_stat_get_last_autovacuum_time(integer)
pg_stat_get_last_vacuum_time(integer) pg_stat_get_live_tuples(integer) pg_stat_get_mod_since_analyze(integer)
pg_stat_get_numscans(integer) pg_stat_get_progress_info(text) pg_stat_get_recovery_prefetch()
pg_stat_get_replication_slot(text) pg_stat_get_slru() pg_stat_get_snapshot_timestamp() pg_stat_get_subscription(integer)
pg_stat_get_subscription_stats(integer) pg_stat_get_tuples_deleted(integer) pg_stat_get_tuples_fetched(integer)
pg_stat_get_tuples_hot_updated(integer) pg_stat_get_tuples_inserted(integer) pg_stat_get_tuples_returned(integer)
pg_stat_get_tuples_updated(integer) pg_stat_get_vacuum_count(integer) pg_stat_get_wal() pg_stat_get_wal_receiver()
pg_stat_get_wal_senders() pg_stat_get_xact_blocks_fetched(integer) pg_stat_get_xact_blocks_hit(integer)
pg_stat_get_xact_function_calls(integer) pg_stat_get_xact_function_self_time(integer)
pg_stat_get_xact_function_total_time(integer) pg_stat_get_xact_numscans(integer)
pg_stat_get_xact_tuples_deleted(integer) pg_stat_get_xact_tuples_fetched(integer)
pg_stat_get_xact_tuples_hot_updated(integer) pg_stat_get_xact_tuples_inserted(integer)
pg_stat_get_xact_tuples_returned(integer) pg_stat_get_xact_tuples_updated(integer)
pg_stat_have_stats(text,integer,integer) pg_stat_reset() pg_stat_reset_replication_slot(text) pg_stat_reset_shared(text)
pg_stat_reset_single_function_counters(integer) pg_stat_reset_single_table_counters(integer) pg_stat_reset_slru(text)
pg_stat_reset_subscription_stats(integer) pg_statistics_obj_is_visible(integer) pg_stop_making_pinned_objects()
pg_switch_wal() pg_table_is_visible(integer) pg_table_size(integer) pg_tablespace_databases(integer)
pg_tablespace_location(integer) pg_tablespace_size(integer) pg_tablespace_size(text) pg_terminate_backend(integer)
pg_terminate_backend(integer,bigint) pg_timezone_abbrevs() pg_timezone_names() pg_total_relation_size(integer)
pg_trigger_depth() pg_try_advisory_lock(bigint) pg_try_advisory_lock(integer,integer)
pg_try_advisory_lock_shared(bigint) pg_try_advisory_lock_shared(integer,integer) pg_try_advisory_xact_lock(bigint)
pg_try_advisory_xact_lock(integer,integer) pg_try_advisory_xact_lock_shared(bigint)
pg_try_advisory_xact_lock_shared(integer,integer) pg_ts_config_is_visible(integer) pg_ts_dict_is_visible(integer)
pg_ts_parser_is_visible(integer) pg_ts_template_is_visible(integer) pg_type_is_visible(integer) pg_typeof(any)
pg_wal_replay_pause() pg_wal_replay_resume() phraseto_tsquery(text) pi() plainto_tsquery(text) plpgsql_call_handler()
plpgsql_validator(integer) point(double,double) position(bytea,bytea) position(text,text)
postgresql_fdw_validator(text[],integer) pow(double,double) pow(numeric,numeric) power(double,double)
power(numeric,numeric) query_to_xml(text,boolean,boolean,text) query_to_xml_and_xmlschema(text,boolean,boolean,text)
query_to_xmlschema(text,boolean,boolean,text) quote_ident(text) quote_literal(anyelement) quote_literal(text)
quote_nullable(anyelement) quote_nullable(text) radians(double) random() range_adjacent(anyrange,anyrange)
range_after(anyrange,anyrange) range_agg(anyrange) range_before(anyrange,anyrange) range_cmp(anyrange,anyrange)
range_contained_by(anyrange,anyrange) range_contains(anyrange,anyrange) range_contains_elem(anyrange,anyelement)
range_eq(anyrange,anyrange) range_ge(anyrange,anyrange) range_gt(anyrange,anyrange) range_intersect(anyrange,anyrange)
range_intersect_agg(anyrange) range_intersect_agg_transfn(anyrange,anyrange) range_le(anyrange,anyrange)
range_lt(anyrange,anyrange) range_merge(anyrange,anyrange) range_minus(anyrange,anyrange) range_ne(anyrange,anyrange)
range_out(anyrange) range_overlaps(anyrange,anyrange) range_overleft(anyrange,anyrange)
range_overright(anyrange,anyrange) range_send(anyrange) range_union(anyrange,anyrange) rank() rank(any...)
regclass(text) regclassout(integer) regclasssend(integer) regexp_count(text,text) regexp_count(text,text,integer)
regexp_count(text,text,integer,text) regexp_instr(text,text) regexp_instr(text,text,integer)
regexp_instr(text,text,integer,integer) regexp_instr(text,text,integer,integer,integer)
regexp_instr(text,text,integer,integer,integer,text) regexp_instr(text,text,integer,integer,integer,text,integer)
regexp_like(text,text) regexp_like(text,text,text) regexp_match(text,text) regexp_match(text,text,text)
regexp_matches(text,text) regexp_matches(text,text,text) regexp_replace(text,text,text)
regexp_replace(text,text,text,integer) regexp_replace(text,text,text,integer,integer)
regexp_replace(text,text,text,integer,integer,text) regexp_replace(text,text,text,text) regexp_split_to_array(text,text)
regexp_split_to_array(text,text,text) regexp_split_to_table(text,text) regexp_split_to_table(text,text,text)
regexp_substr(text,text) regexp_substr(text,text,integer) regexp_substr(text,text,integer,integer)
regexp_substr(text,text,integer,integer,text) regexp_substr(text,text,integer,integer,text,integer)
regnamespaceout(integer) regnamespacesend(integer) regoperatorout(integer) regoperatorsend(integer)
regprocedureout(integer) regproceduresend(integer) regprocout(integer) regprocsend(integer) regr_avgx(double,double)
regr_avgy(double,double) regr_count(double,double) regr_intercept(double,double) regr_r2(double,double)
regr_slope(double,double) regr_sxx(double,double) regr_sxy(double,double) regr_syy(double,double) regroleout(integer)
regrolesend(integer) regtypeout(integer) regtypesend(integer) repeat(text,integer) replace(text,text,text) reverse(text)
right(text,integer) round(double) round(numeric) round(numeric,integer) row_number() row_security_active(integer)
row_security_active(text) rpad(text,integer) rpad(text,integer,text) rtrim(bytea,bytea) rtrim(text) rtrim(text,text)
satisfies_hash_partition(integer,integer,integer,any...) scale(numeric) schema_to_xml(text,boolean,boolean,text)
schema_to_xml_and_xmlschema(text,boolean,boolean,text) schema_to_xmlschema(text,boolean,boolean,text) session_user()
set_bit(bytea,bigint,integer) set_byte(bytea,integer,integer) set_config(text,text,boolean) set_masklen(cidr,integer)
set_masklen(inet,integer) setseed(double) setval(integer,bigint) setval(integer,bigint,boolean) sha224(bytea)
sha256(bytea) sha384(bytea) sha512(bytea) shobj_description(integer,text) sign(double) sign(numeric)
similar_escape(text,text) similar_to_escape(text) similar_to_escape(text,text) sin(double) sind(double) sinh(double)
split_part(text,text,integer) sqrt(double) sqrt(numeric) starts_with(text,text) statement_timestamp() stddev(bigint)
stddev(double) stddev(integer) stddev(numeric) stddev(real) stddev(smallint) stddev_pop(bigint) stddev_pop(double)
stddev_pop(integer) stddev_pop(numeric) stddev_pop(real) stddev_pop(smallint) stddev_samp(bigint) stddev_samp(double)
stddev_samp(integer) stddev_samp(numeric) stddev_samp(real) stddev_samp(smallint) string_agg(bytea,bytea)
string_agg(text,text) string_to_array(text,text) string_to_array(text,text,text) string_to_table(text,text)
string_to_table(text,text,text) strpos(text,text) substr(bytea,integer) substr(bytea,integer,integer)
substr(text,integer) substr(text,integer,integer) substring(bytea,integer) substring(bytea,integer,integer)
substring(text,integer) substring(text,integer,integer) substring(text,text) substring(text,text,text) sum(bigint)
sum(double) sum(integer) sum(interval) sum(money) sum(numeric) sum(real) sum(smallint)
suppress_redundant_updates_trigger() table_to_xml(integer,boolean,boolean,text)
table_to_xml_and_xmlschema(integer,boolean,boolean,text) table_to_xmlschema(integer,boolean,boolean,text) tan(double)
tand(double) tanh(double) text(boolean) text(char) text(inet) text(text) text_ge(text,text) text_gt(text,text)
text_larger(text,text) text_le(text,text) text_lt(text,text) text_pattern_ge(text,text) text_pattern_gt(text,text)
text_pattern_le(text,text) text_pattern_lt(text,text) text_smaller(text,text) textanycat(text,anynonarray)
textcat(text,text) texteq(text,text) texteqname(text,text) textgename(text,text) textgtname(text,text)
texticlike(text,text) texticnlike(text,text) texticregexeq(text,text) texticregexne(text,text) textlen(text)
textlename(text,text) textlike(text,text) textltname(text,text) textne(text,text) textnename(text,text)
textnlike(text,text) textout(text) textregexeq(text,text) textregexne(text,text) textsend(text) time(interval)
time(time,integer) time(timestamp) time(timestamptz) time(timetz) time_cmp(time,time) time_eq(time,time)
time_ge(time,time) time_gt(time,time) time_hash(time) time_hash_extended(time,bigint) time_larger(time,time)
time_le(time,time) time_lt(time,time) time_mi_interval(time,interval) time_mi_time(time,time) time_ne(time,time)
time_out(time) time_pl_interval(time,interval) time_send(time) time_smaller(time,time) timedate_pl(time,date)
timeofday() timestamp(date) timestamp(date,time) timestamp(timestamp,integer) timestamp(timestamptz)
timestamp_cmp(timestamp,timestamp) timestamp_cmp_date(timestamp,date) timestamp_cmp_timestamptz(timestamp,timestamptz)
timestamp_eq(timestamp,timestamp) timestamp_eq_date(timestamp,date) timestamp_eq_timestamptz(timestamp,timestamptz)
timestamp_ge(timestamp,timestamp) timestamp_ge_date(timestamp,date) timestamp_ge_timestamptz(timestamp,timestamptz)
timestamp_gt(timestamp,timestamp) timestamp_gt_date(timestamp,date) timestamp_gt_timestamptz(timestamp,timestamptz)
timestamp_hash(timestamp) timestamp_hash_extended(timestamp,bigint) timestamp_larger(timestamp,timestamp)
timestamp_le(timestamp,timestamp) timestamp_le_date(timestamp,date) timestamp_le_timestamptz(timestamp,timestamptz)
timestamp_lt(timestamp,timestamp) timestamp_lt_date(timestamp,date) timestamp_lt_timestamptz(timestamp,timestamptz)
timestamp_mi(timestamp,timestamp) timestamp_mi_interval(timestamp,interval) timestamp_ne(timestamp,timestamp)
timestamp_ne_date(timestamp,date) timestamp_ne_timestamptz(timestamp,timestamptz) timestamp_out(timestamp)
timestamp_pl_interval(timestamp,interval) timestamp_send(timestamp) timestamp_smaller(timestamp,timestamp)
timestamptypmodout(integer) timestamptz(date) timestamptz(date,time) timestamptz(date,timetz) timestamptz(timestamp)
timestamptz(timestamptz,integer) timestamptz_cmp(timestamptz,timestamptz) timestamptz_cmp_date(timestamptz,date)
timestamptz_cmp_timestamp(timestamptz,timestamp) timestamptz_eq(timestamptz,timestamptz)
timestamptz_eq_date(timestamptz,date) timestamptz_eq_timestamp(timestamptz,timestamp)
timestamptz_ge(timestamptz,timestamptz) timestamptz_ge_date(timestamptz,date)
timestamptz_ge_timestamp(timestamptz,timestamp) timestamptz_gt(timestamptz,timestamptz)
timestamptz_gt_date(timestamptz,date) timestamptz_gt_timestamp(timestamptz,timestamp)
timestamptz_larger(timestamptz,timestamptz) timestamptz_le(timestamptz,timestamptz)
timestamptz_le_date(timestamptz,date) timestamptz_le_timestamp(timestamptz,timestamp)
timestamptz_lt(timestamptz,timestamptz) timestamptz_lt_date(timestamptz,date)
timestamptz_lt_timestamp(timestamptz,timestamp) timestamptz_mi(timestamptz,timestamptz)
timestamptz_mi_interval(timestamptz,interval) timestamptz_ne(timestamptz,timestamptz)
timestamptz_ne_date(timestamptz,date) timestamptz_ne_timestamp(timestamptz,timestamp) timestamptz_out(timestamptz)
timestamptz_pl_interval(timestamptz,interval) timestamptz_send(timestamptz) timestamptz_smaller(timestamptz,timestamptz)
timestamptztypmodout(integer) timetypmodout(integer) timetz(time) timetz(timestamptz) timetz(timetz,integer)
timetz_cmp(timetz,timetz) timetz_eq(timetz,timetz) timetz_ge(timetz,timetz) timetz_gt(timetz,timetz) timetz_hash(timetz)
timetz_hash_extended(timetz,bigint) timetz_larger(timetz,timetz) timetz_le(timetz,timetz) timetz_lt(timetz,timetz)
timetz_mi_interval(timetz,interval) timetz_ne(timetz,timetz) timetz_out(timetz) timetz_pl_interval(timetz,interval)
timetz_send(timetz) timetz_smaller(timetz,timetz) timetzdate_pl(timetz,date) timetztypmodout(integer)
timezone(interval,timestamp) timezone(interval,timestamptz) timezone(interval,timetz) timezone(text,timestamp)
timezone(text,timestamptz) timezone(text,timetz) to_ascii(text) to_ascii(text,integer) to_ascii(text,text)
to_char(bigint,text) to_char(double,text) to_char(integer,text) to_char(interval,text) to_char(numeric,text)
to_char(real,text) to_char(timestamp,text) to_char(timestamptz,text) to_date(text,text) to_hex(bigint) to_hex(integer)
to_json(anyelement) to_jsonb(anyelement) to_number(text,text) to_regclass(text) to_regcollation(text)
to_regnamespace(text) to_regoper(text) to_regoperator(text) to_regproc(text) to_regprocedure(text) to_regrole(text)
to_regtype(text) to_timestamp(double) to_timestamp(text,text) to_tsquery(text) to_tsvector(json) to_tsvector(jsonb)
to_tsvector(text) transaction_timestamp() translate(text,text,text) trim_array(anyarray,integer) trim_scale(numeric)
trunc(double) trunc(macaddr) trunc(numeric) trunc(numeric,integer) ts_debug(text) ts_match_tt(text,text)
ts_parse(integer,text) ts_parse(text,text) ts_stat(text) ts_stat(text,text) ts_token_type(integer) ts_token_type(text)
tsmultirange() tsmultirange(tsrange) tsmultirange(tsrange...) tsrange(timestamp,timestamp)
tsrange(timestamp,timestamp,text) tsrange_subdiff(timestamp,timestamp) tstzmultirange() tstzmultirange(tstzrange)
tstzmultirange(tstzrange...) tstzrange(timestamptz,timestamptz) tstzrange(timestamptz,timestamptz,text)
tstzrange_subdiff(timestamptz,timestamptz) tsvector_update_trigger() tsvector_update_trigger_column() txid_current()
txid_current_if_assigned() txid_current_snapshot() txid_status(bigint) unique_key_recheck() unistr(text)
unnest(anyarray) upper(anyrange) upper(text) upper_inc(anyrange) upper_inf(anyrange) uuid_cmp(uuid,uuid)
uuid_eq(uuid,uuid) uuid_ge(uuid,uuid) uuid_gt(uuid,uuid) uuid_hash(uuid) uuid_hash_extended(uuid,bigint)
uuid_le(uuid,uuid) uuid_lt(uuid,uuid) uuid_ne(uuid,uuid) uuid_out(uuid) uuid_send(uuid) var_pop(bigint) var_pop(double)
var_pop(integer) var_pop(numeric) var_pop(real) var_pop(smallint) var_samp(bigint) var_samp(double) var_samp(integer)
var_samp(numeric) var_samp(real) var_samp(smallint) varbittypmodout(integer) varchar(text)
varchar(varchar,integer,boolean) varcharout(varchar) varcharsend(varchar) varchartypmodout(integer) variance(bigint)
variance(double) variance(integer) variance(numeric) variance(real) variance(smallint) version()
websearch_to_tsquery(text) width_bucket(anyelement,anyarray) width_bucket(double,double,double,integer)
width_bucket(numeric,numeric,numeric,integer) xml(text) xml_is_well_formed(text) xml_is_well_formed_content(text)
xml_is_well_formed_document(text) xmlcomment(text) |(bigint,bigint) |(inet,inet) |(integer,integer) |(macaddr,macaddr)
|(smallint,smallint) |/(double) ||(anyarray,anyarray) ||(anyarray,anyelement) ||(anyelement,anyarray)
||(anynonarray,text) ||(bytea,bytea) ||(jsonb,jsonb) ||(text,anynonarray) ||(text,text) ||/(double) ~(bigint)
~(char,text) ~(inet) ~(integer) ~(macaddr) ~(smallint) ~(text,text) ~*(char,text) ~*(text,text) ~<=~(char,char)
~<=~(text,text) ~<~(char,char) ~<~(text,text) ~>=~(char,char) ~>=~(text,text) ~>~(char,char) ~>~(text,text)
~~(bytea,bytea) ~~(char,text) ~~(text,text) ~~*(char,text) ~~*(text,text)`;

/** The other functions and operators. */
export const NAMES = `
!! ## &<| *< *<= *<> *= *> *>= <-> <<| <^ >^ ?# ?- ?-| ?|| @-@ @@@ acldefault aclitemin any_in anyarray_in anyarray_recv
anycompatible_in anycompatiblearray_in anycompatiblearray_recv anycompatiblemultirange_in anycompatiblemultirange_out
anycompatiblenonarray_in anycompatiblerange_in anyelement_in anyenum_in anyenum_out anymultirange_in anymultirange_out
anynonarray_in anyrange_in area areajoinsel areasel array_agg_array_finalfn array_agg_array_transfn array_agg_finalfn
array_agg_transfn array_in array_recv array_subscript_handler array_typanalyze array_unnest_support arraycontjoinsel
arraycontsel bernoulli big5_to_euc_tw big5_to_mic big5_to_utf8 binary_upgrade_set_next_attribute_versions bit_in bit_out
bit_recv bit_send bitand bitcat bitcmp biteq bitge bitgt bitle bitlt bitne bitnot bitor bitshiftleft bitshiftright
bittypmodin bitxor bool_accum bool_accum_inv bool_alltrue bool_anytrue boolin boolrecv bound_box box box_above
box_above_eq box_add box_below box_below_eq box_center box_contain box_contain_pt box_contained box_distance box_div
box_eq box_ge box_gt box_in box_intersect box_le box_left box_lt box_mul box_out box_overabove box_overbelow box_overlap
box_overleft box_overright box_recv box_right box_same box_send box_sub bpchar_sortsupport bpcharin bpcharrecv
bpchartypmodin brin_bloom_add_value brin_bloom_consistent brin_bloom_opcinfo brin_bloom_options brin_bloom_summary_in
brin_bloom_summary_out brin_bloom_summary_recv brin_bloom_summary_send brin_bloom_union brin_inclusion_add_value
brin_inclusion_consistent brin_inclusion_opcinfo brin_inclusion_union brin_minmax_add_value brin_minmax_consistent
brin_minmax_multi_add_value brin_minmax_multi_consistent brin_minmax_multi_distance_date
brin_minmax_multi_distance_float4 brin_minmax_multi_distance_float8 brin_minmax_multi_distance_inet
brin_minmax_multi_distance_int2 brin_minmax_multi_distance_int4 brin_minmax_multi_distance_int8
brin_minmax_multi_distance_interval brin_minmax_multi_distance_macaddr brin_minmax_multi_distance_macaddr8
brin_minmax_multi_distance_numeric brin_minmax_multi_distance_pg_lsn brin_minmax_multi_distance_tid
brin_minmax_multi_distance_time brin_minmax_multi_distance_timestamp brin_minmax_multi_distance_timetz
brin_minmax_multi_distance_uuid brin_minmax_multi_opcinfo brin_minmax_multi_options brin_minmax_multi_summary_in
brin_minmax_multi_summary_out brin_minmax_multi_summary_recv brin_minmax_multi_summary_send brin_minmax_multi_union
brin_minmax_opcinfo brin_minmax_union brinhandler btbpchar_pattern_sortsupport btcharcmp btfloat4sortsupport
btfloat8sortsupport bthandler btint2sortsupport btint4sortsupport btint8sortsupport btnamesortsupport btoidsortsupport
btoidvectorcmp btrecordcmp btrecordimagecmp bttext_pattern_sortsupport bttextsortsupport bttidcmp bytea_sortsupport
bytea_string_agg_finalfn bytea_string_agg_transfn byteain bytearecv cash_in cash_recv center chareq charge chargt charin
charle charlt charne charout charrecv charsend cideq cidin cidout cidr_in cidr_recv cidrecv cidsend circle circle_above
circle_add_pt circle_below circle_center circle_contain circle_contain_pt circle_contained circle_distance circle_div_pt
circle_eq circle_ge circle_gt circle_in circle_le circle_left circle_lt circle_mul_pt circle_ne circle_out
circle_overabove circle_overbelow circle_overlap circle_overleft circle_overright circle_recv circle_right circle_same
circle_send circle_sub_pt close_ls close_lseg close_pb close_pl close_ps close_sb contjoinsel contsel cstring_in
cstring_out cstring_recv cstring_send cume_dist_final currtid2 cursor_to_xml cursor_to_xmlschema date_in date_recv
date_sortsupport dense_rank_final diagonal diameter dispell_init dispell_lexize dist_bp dist_bs dist_cpoint dist_cpoly
dist_lp dist_ls dist_pathp dist_pb dist_pc dist_pl dist_polyc dist_polyp dist_ppath dist_ppoly dist_ps dist_sb dist_sl
dist_sp domain_in domain_recv dsimple_init dsimple_lexize dsnowball_init dsnowball_lexize dsynonym_init dsynonym_lexize
elem_contained_by_multirange enum_cmp enum_eq enum_first enum_ge enum_gt enum_in enum_larger enum_last enum_le enum_lt
enum_ne enum_out enum_range enum_recv enum_send enum_smaller eqjoinsel eqsel euc_cn_to_mic euc_cn_to_utf8
euc_jis_2004_to_shift_jis_2004 euc_jis_2004_to_utf8 euc_jp_to_mic euc_jp_to_sjis euc_jp_to_utf8 euc_kr_to_mic
euc_kr_to_utf8 euc_tw_to_big5 euc_tw_to_mic euc_tw_to_utf8 event_trigger_in event_trigger_out fdw_handler_in
fdw_handler_out float4in float4recv float8in float8recv gb18030_to_utf8 gbk_to_utf8 generate_series_int4_support
generate_series_int8_support gin_cmp_prefix gin_consistent_jsonb gin_consistent_jsonb_path gin_extract_jsonb
gin_extract_jsonb_path gin_extract_jsonb_query gin_extract_jsonb_query_path gin_extract_tsquery gin_extract_tsvector
gin_triconsistent_jsonb gin_triconsistent_jsonb_path gin_tsquery_consistent gin_tsquery_triconsistent ginarrayconsistent
ginarrayextract ginarraytriconsistent ginhandler ginqueryarrayextract gist_box_consistent gist_box_distance
gist_box_penalty gist_box_picksplit gist_box_same gist_box_union gist_circle_compress gist_circle_consistent
gist_circle_distance gist_point_compress gist_point_consistent gist_point_distance gist_point_fetch
gist_point_sortsupport gist_poly_compress gist_poly_consistent gist_poly_distance gisthandler gtsquery_compress
gtsquery_consistent gtsquery_penalty gtsquery_picksplit gtsquery_same gtsquery_union gtsvector_compress
gtsvector_consistent gtsvector_decompress gtsvector_options gtsvector_penalty gtsvector_picksplit gtsvector_same
gtsvector_union gtsvectorin gtsvectorout hash_multirange hash_multirange_extended hash_record hash_record_extended
hashchar hashcharextended hashenum hashenumextended hashhandler hashmacaddr8 hashmacaddr8extended hashoidvector
hashoidvectorextended hashtid hashtidextended hashvarlena hashvarlenaextended heap_tableam_handler height iclikejoinsel
iclikesel icnlikejoinsel icnlikesel icregexeqjoinsel icregexeqsel icregexnejoinsel icregexnesel index_am_handler_in
index_am_handler_out inet_gist_compress inet_gist_consistent inet_gist_fetch inet_gist_penalty inet_gist_picksplit
inet_gist_same inet_gist_union inet_in inet_recv inet_spg_choose inet_spg_config inet_spg_inner_consistent
inet_spg_leaf_consistent inet_spg_picksplit information_schema._pg_truetypid information_schema._pg_truetypmod
int2_accum int2_accum_inv int2in int2recv int2vectorin int2vectorout int2vectorrecv int2vectorsend int4_accum
int4_accum_inv int4in int4recv int8_accum int8_accum_inv int8_avg_accum int8_avg_accum_inv int8_avg_combine
int8_avg_deserialize int8_avg_serialize int8in int8inc_support int8recv inter_lb inter_sb inter_sl internal_in
internal_out interval_in interval_recv interval_support intervaltypmodin isclosed ishorizontal iso8859_1_to_utf8
iso8859_to_utf8 iso_to_koi8r iso_to_mic iso_to_win1251 iso_to_win866 isopen isparallel isperp isvertical johab_to_utf8
json_agg_finalfn json_agg_transfn json_in json_object_agg_finalfn json_object_agg_transfn json_recv jsonb_agg_finalfn
jsonb_agg_transfn jsonb_in jsonb_object_agg_finalfn jsonb_object_agg_transfn jsonb_recv jsonb_subscript_handler
jsonpath_in jsonpath_recv koi8r_to_iso koi8r_to_mic koi8r_to_utf8 koi8r_to_win1251 koi8r_to_win866 koi8u_to_utf8
language_handler_in language_handler_out latin1_to_mic latin2_to_mic latin2_to_win1250 latin3_to_mic latin4_to_mic
likejoinsel likesel line line_distance line_eq line_horizontal line_in line_interpt line_intersect line_out
line_parallel line_perp line_recv line_send line_vertical lseg lseg_center lseg_distance lseg_eq lseg_ge lseg_gt
lseg_horizontal lseg_in lseg_interpt lseg_intersect lseg_le lseg_length lseg_lt lseg_ne lseg_out lseg_parallel lseg_perp
lseg_recv lseg_send lseg_vertical macaddr macaddr8_and macaddr8_cmp macaddr8_eq macaddr8_ge macaddr8_gt macaddr8_in
macaddr8_le macaddr8_lt macaddr8_ne macaddr8_not macaddr8_or macaddr8_out macaddr8_recv macaddr8_send macaddr8_set7bit
macaddr_in macaddr_recv macaddr_sortsupport matchingjoinsel matchingsel mic_to_big5 mic_to_euc_cn mic_to_euc_jp
mic_to_euc_kr mic_to_euc_tw mic_to_iso mic_to_koi8r mic_to_latin1 mic_to_latin2 mic_to_latin3 mic_to_latin4 mic_to_sjis
mic_to_win1250 mic_to_win1251 mic_to_win866 mode_final multirange_adjacent_multirange multirange_adjacent_range
multirange_after_multirange multirange_after_range multirange_agg_finalfn multirange_agg_transfn
multirange_before_multirange multirange_before_range multirange_cmp multirange_contained_by_multirange
multirange_contained_by_range multirange_contains_elem multirange_contains_multirange multirange_contains_range
multirange_eq multirange_ge multirange_gist_compress multirange_gist_consistent multirange_gt multirange_in
multirange_intersect multirange_intersect_agg_transfn multirange_le multirange_lt multirange_minus multirange_ne
multirange_out multirange_overlaps_multirange multirange_overlaps_range multirange_overleft_multirange
multirange_overleft_range multirange_overright_multirange multirange_overright_range multirange_recv multirange_send
multirange_typanalyze multirange_union multirangesel mxid_age namein namerecv neqjoinsel neqsel network_sortsupport
network_subset_support networkjoinsel networksel nlikejoinsel nlikesel npoints numeric_accum numeric_accum_inv
numeric_avg numeric_avg_accum numeric_avg_combine numeric_avg_deserialize numeric_avg_serialize numeric_combine
numeric_deserialize numeric_in numeric_pl_pg_lsn numeric_poly_avg numeric_poly_combine numeric_poly_deserialize
numeric_poly_serialize numeric_poly_stddev_pop numeric_poly_stddev_samp numeric_poly_sum numeric_poly_var_pop
numeric_poly_var_samp numeric_recv numeric_serialize numeric_sortsupport numeric_stddev_pop numeric_stddev_samp
numeric_sum numeric_support numeric_var_pop numeric_var_samp numerictypmodin numnode oidin oidrecv oidvectoreq
oidvectorge oidvectorgt oidvectorin oidvectorle oidvectorlt oidvectorne oidvectorout oidvectorrecv oidvectorsend
oidvectortypes on_pb on_pl on_ppath on_ps on_sb on_sl ordered_set_transition ordered_set_transition_multi path path_add
path_add_pt path_contain_pt path_distance path_div_pt path_in path_inter path_length path_mul_pt path_n_eq path_n_ge
path_n_gt path_n_le path_n_lt path_npoints path_out path_recv path_send path_sub_pt pclose percent_rank_final
percentile_cont_float8_final percentile_cont_float8_multi_final percentile_cont_interval_final
percentile_cont_interval_multi_final percentile_disc_final percentile_disc_multi_final pg_ddl_command_in
pg_ddl_command_out pg_ddl_command_recv pg_ddl_command_send pg_dependencies_in pg_dependencies_out pg_dependencies_recv
pg_dependencies_send pg_get_expr pg_get_multixact_members pg_logical_slot_get_binary_changes pg_logical_slot_get_changes
pg_logical_slot_peek_binary_changes pg_logical_slot_peek_changes pg_lsn_cmp pg_lsn_eq pg_lsn_ge pg_lsn_gt pg_lsn_hash
pg_lsn_hash_extended pg_lsn_in pg_lsn_larger pg_lsn_le pg_lsn_lt pg_lsn_mi pg_lsn_mii pg_lsn_ne pg_lsn_out pg_lsn_pli
pg_lsn_recv pg_lsn_send pg_lsn_smaller pg_mcv_list_in pg_mcv_list_items pg_mcv_list_out pg_mcv_list_recv
pg_mcv_list_send pg_ndistinct_in pg_ndistinct_out pg_ndistinct_recv pg_ndistinct_send pg_node_tree_in pg_node_tree_out
pg_node_tree_recv pg_node_tree_send pg_replication_origin_advance pg_replication_origin_xact_setup
pg_replication_slot_advance pg_snapshot_in pg_snapshot_out pg_snapshot_recv pg_snapshot_send pg_snapshot_xip
pg_snapshot_xmax pg_snapshot_xmin pg_visible_in_snapshot pg_wal_lsn_diff pg_walfile_name pg_walfile_name_offset
pg_xact_commit_timestamp pg_xact_commit_timestamp_origin pg_xact_status plpgsql_inline_handler point_above point_add
point_below point_distance point_div point_eq point_horiz point_in point_left point_mul point_ne point_out point_recv
point_right point_send point_sub point_vert poly_above poly_below poly_center poly_contain poly_contain_pt
poly_contained poly_distance poly_in poly_left poly_npoints poly_out poly_overabove poly_overbelow poly_overlap
poly_overleft poly_overright poly_recv poly_right poly_same poly_send polygon popen positionjoinsel positionsel
prefixjoinsel prefixsel prsd_end prsd_headline prsd_lextype prsd_nexttoken prsd_start pt_contained_circle
pt_contained_poly querytree radius range_adjacent_multirange range_after_multirange range_agg_finalfn range_agg_transfn
range_before_multirange range_contained_by_multirange range_contains_multirange range_gist_consistent range_gist_penalty
range_gist_picksplit range_gist_same range_gist_union range_in range_overlaps_multirange range_overleft_multirange
range_overright_multirange range_recv range_typanalyze rangesel rank_final raw_array_subscript_handler record_eq
record_ge record_gt record_image_eq record_image_ge record_image_gt record_image_le record_image_lt record_image_ne
record_in record_le record_lt record_ne record_out record_recv record_send regclassin regclassrecv regcollationin
regcollationout regcollationrecv regcollationsend regconfigin regconfigout regconfigrecv regconfigsend regdictionaryin
regdictionaryout regdictionaryrecv regdictionarysend regexeqjoinsel regexeqsel regexnejoinsel regexnesel regnamespacein
regnamespacerecv regoperatorin regoperatorrecv regoperin regoperout regoperrecv regopersend regprocedurein
regprocedurerecv regprocin regprocrecv regrolein regrolerecv regtypein regtyperecv row_to_json scalargejoinsel
scalargesel scalargtjoinsel scalargtsel scalarlejoinsel scalarlesel scalarltjoinsel scalarltsel setweight shell_in
shell_out shift_jis_2004_to_euc_jis_2004 shift_jis_2004_to_utf8 sjis_to_euc_jp sjis_to_mic sjis_to_utf8 slope
spg_bbox_quad_config spg_box_quad_choose spg_box_quad_config spg_box_quad_inner_consistent spg_box_quad_leaf_consistent
spg_box_quad_picksplit spg_kd_choose spg_kd_config spg_kd_inner_consistent spg_kd_picksplit spg_poly_quad_compress
spg_quad_choose spg_quad_config spg_quad_inner_consistent spg_quad_leaf_consistent spg_quad_picksplit
spg_range_quad_choose spg_range_quad_config spg_range_quad_inner_consistent spg_range_quad_leaf_consistent
spg_range_quad_picksplit spg_text_choose spg_text_config spg_text_inner_consistent spg_text_leaf_consistent
spg_text_picksplit spghandler string_agg_finalfn string_agg_transfn strip system table_am_handler_in
table_am_handler_out text_starts_with_support texticlike_support texticregexeq_support textin textlike_support textrecv
textregexeq_support thesaurus_init thesaurus_lexize tideq tidge tidgt tidin tidlarger tidle tidlt tidne tidout tidrecv
tidsend tidsmaller time_in time_recv time_support timestamp_in timestamp_recv timestamp_sortsupport timestamp_support
timestamptypmodin timestamptz_in timestamptz_recv timestamptztypmodin timetypmodin timetz_in timetz_recv timetztypmodin
trigger_in trigger_out ts_delete ts_filter ts_headline ts_lexize ts_match_qv ts_match_tq ts_match_vq ts_rank ts_rank_cd
ts_rewrite ts_typanalyze tsm_handler_in tsm_handler_out tsmatchjoinsel tsmatchsel tsq_mcontained tsq_mcontains
tsquery_and tsquery_cmp tsquery_eq tsquery_ge tsquery_gt tsquery_le tsquery_lt tsquery_ne tsquery_not tsquery_or
tsquery_phrase tsqueryin tsqueryout tsqueryrecv tsquerysend tsvector_cmp tsvector_concat tsvector_eq tsvector_ge
tsvector_gt tsvector_le tsvector_lt tsvector_ne tsvector_to_array tsvectorin tsvectorout tsvectorrecv tsvectorsend
txid_snapshot_in txid_snapshot_out txid_snapshot_recv txid_snapshot_send txid_snapshot_xip txid_snapshot_xmax
txid_snapshot_xmin txid_visible_in_snapshot uhc_to_utf8 unknownin unknownout unknownrecv unknownsend utf8_to_big5
utf8_to_euc_cn utf8_to_euc_jis_2004 utf8_to_euc_jp utf8_to_euc_kr utf8_to_euc_tw utf8_to_gb18030 utf8_to_gbk
utf8_to_iso8859 utf8_to_iso8859_1 utf8_to_johab utf8_to_koi8r utf8_to_koi8u utf8_to_shift_jis_2004 utf8_to_sjis
utf8_to_uhc utf8_to_win uuid_in uuid_recv uuid_sortsupport varbit varbit_in varbit_out varbit_recv varbit_send
varbit_support varbitcmp varbiteq varbitge varbitgt varbitle varbitlt varbitne varbittypmodin varchar_support varcharin
varcharrecv varchartypmodin void_in void_out void_recv void_send width win1250_to_latin2 win1250_to_mic win1251_to_iso
win1251_to_koi8r win1251_to_mic win1251_to_win866 win866_to_iso win866_to_koi8r win866_to_mic win866_to_win1251
win_to_utf8 window_dense_rank_support window_rank_support window_row_number_support xid xid8_larger xid8_smaller xid8cmp
xid8eq xid8ge xid8gt xid8in xid8le xid8lt xid8ne xid8out xid8recv xid8send xideq xideqint4 xidin xidneq xidneqint4
xidout xidrecv xidsend xml_in xml_out xml_recv xml_send xmlagg xmlconcat2 xmlexists xmlvalidate xpath xpath_exists |&>
|>> ~=`;

/** Without those of arrays and of tables. */
export const TYPES = `
aclitem any anyarray anycompatible anycompatiblearray anycompatiblemultirange anycompatiblenonarray anycompatiblerange
anyelement anyenum anymultirange anynonarray anyrange bit bool box bpchar bytea char cid cidr circle cstring date
datemultirange daterange event_trigger fdw_handler float4 float8 gtsvector index_am_handler inet
information_schema.cardinal_number information_schema.character_data information_schema.sql_identifier
information_schema.time_stamp information_schema.yes_or_no int2 int2vector int4 int4multirange int4range int8
int8multirange int8range internal interval json jsonb jsonpath language_handler line lseg macaddr macaddr8 money name
numeric nummultirange numrange oid oidvector path pg_brin_bloom_summary pg_brin_minmax_multi_summary pg_ddl_command
pg_dependencies pg_lsn pg_mcv_list pg_ndistinct pg_node_tree pg_snapshot point polygon record refcursor regclass
regcollation regconfig regdictionary regnamespace regoper regoperator regproc regprocedure regrole regtype
table_am_handler text tid time timestamp timestamptz timetz trigger tsm_handler tsmultirange tsquery tsrange
tstzmultirange tstzrange tsvector txid_snapshot unknown uuid varbit varchar void xid xid8 xml`;

/** In lower case. */
export const SETTINGS = `
allow_in_place_tablespaces allow_system_table_mods application_name archive_cleanup_command archive_command
archive_library archive_mode archive_timeout array_nulls authentication_timeout autovacuum
autovacuum_analyze_scale_factor autovacuum_analyze_threshold autovacuum_freeze_max_age autovacuum_max_workers
autovacuum_multixact_freeze_max_age autovacuum_naptime autovacuum_vacuum_cost_delay autovacuum_vacuum_cost_limit
autovacuum_vacuum_insert_scale_factor autovacuum_vacuum_insert_threshold autovacuum_vacuum_scale_factor
autovacuum_vacuum_threshold autovacuum_work_mem backend_flush_after backslash_quote backtrace_functions bgwriter_delay
bgwriter_flush_after bgwriter_lru_maxpages bgwriter_lru_multiplier block_size bonjour bonjour_name bytea_output
check_function_bodies checkpoint_completion_target checkpoint_flush_after checkpoint_timeout checkpoint_warning
client_connection_check_interval client_encoding client_min_messages cluster_name commit_delay commit_siblings
composite_type_mismatch compute_query_id config_file constraint_exclusion cpu_index_tuple_cost cpu_operator_cost
cpu_tuple_cost cursor_tuple_fraction data_checksums data_directory data_directory_mode data_sync_retry datestyle
db_user_namespace deadlock_timeout debug_assertions debug_discard_caches debug_pretty_print debug_print_parse
debug_print_plan debug_print_rewritten default_statistics_target default_table_access_method default_tablespace
default_text_search_config default_toast_compression default_transaction_deferrable default_transaction_isolation
default_transaction_read_only dynamic_library_path dynamic_shared_memory_type effective_cache_size
effective_io_concurrency enable_async_append enable_bitmapscan enable_gathermerge enable_hashagg enable_hashjoin
enable_incremental_sort enable_indexonlyscan enable_indexscan enable_material enable_memoize enable_mergejoin
enable_nestloop enable_parallel_append enable_parallel_hash enable_partition_pruning enable_partitionwise_aggregate
enable_partitionwise_join enable_seqscan enable_sort enable_tidscan escape_string_warning event_source exit_on_error
extension_destdir external_pid_file extra_float_digits force_parallel_mode from_collapse_limit fsync full_page_writes
geqo geqo_effort geqo_generations geqo_pool_size geqo_seed geqo_selection_bias geqo_threshold gin_fuzzy_search_limit
gin_pending_list_limit hash_mem_multiplier hba_file hot_standby hot_standby_feedback huge_page_size huge_pages
ident_file idle_in_transaction_session_timeout idle_session_timeout ignore_checksum_failure ignore_invalid_pages
ignore_system_indexes in_hot_standby integer_datetimes intervalstyle jit jit_above_cost jit_debugging_support
jit_dump_bitcode jit_expressions jit_inline_above_cost jit_optimize_above_cost jit_profiling_support jit_provider
jit_tuple_deforming join_collapse_limit krb_caseins_users krb_server_keyfile lc_collate lc_ctype lc_messages lc_monetary
lc_numeric lc_time listen_addresses lo_compat_privileges local_preload_libraries lock_timeout
log_autovacuum_min_duration log_checkpoints log_connections log_destination log_directory log_disconnections
log_duration log_error_verbosity log_executor_stats log_file_mode log_filename log_hostname log_line_prefix
log_lock_waits log_min_duration_sample log_min_duration_statement log_min_error_statement log_min_messages
log_parameter_max_length log_parameter_max_length_on_error log_parser_stats log_planner_stats
log_recovery_conflict_waits log_replication_commands log_rotation_age log_rotation_size log_startup_progress_interval
log_statement log_statement_sample_rate log_statement_stats log_temp_files log_timezone log_transaction_sample_rate
log_truncate_on_rotation logging_collector logical_decoding_work_mem maintenance_io_concurrency maintenance_work_mem
max_connections max_files_per_process max_function_args max_identifier_length max_index_keys max_locks_per_transaction
max_logical_replication_workers max_parallel_maintenance_workers max_parallel_workers max_parallel_workers_per_gather
max_pred_locks_per_page max_pred_locks_per_relation max_pred_locks_per_transaction max_prepared_transactions
max_replication_slots max_slot_wal_keep_size max_stack_depth max_standby_archive_delay max_standby_streaming_delay
max_sync_workers_per_subscription max_wal_senders max_wal_size max_worker_processes min_dynamic_shared_memory
min_parallel_index_scan_size min_parallel_table_scan_size min_wal_size old_snapshot_threshold output_plugin_libraries
parallel_leader_participation parallel_setup_cost parallel_tuple_cost password_encryption plan_cache_mode port
post_auth_delay pre_auth_delay primary_conninfo primary_slot_name promote_trigger_file quote_all_identifiers
random_page_cost recovery_end_command recovery_init_sync_method recovery_min_apply_delay recovery_prefetch
recovery_target recovery_target_action recovery_target_inclusive recovery_target_lsn recovery_target_name
recovery_target_time recovery_target_timeline recovery_target_xid recursive_worktable_factor
remove_temp_files_after_crash restart_after_crash restore_command restrict_nonsystem_relation_kind row_security
search_path seed segment_size seq_page_cost server_encoding server_version server_version_num session_preload_libraries
session_replication_role shared_buffers shared_memory_size shared_memory_size_in_huge_pages shared_memory_type
shared_preload_libraries ssl ssl_ca_file ssl_cert_file ssl_ciphers ssl_crl_dir ssl_crl_file ssl_dh_params_file
ssl_ecdh_curve ssl_key_file ssl_library ssl_max_protocol_version ssl_min_protocol_version ssl_passphrase_command
ssl_passphrase_command_supports_reload ssl_prefer_server_ciphers standard_conforming_strings statement_timeout
stats_fetch_consistency superuser_reserved_connections synchronize_seqscans synchronous_commit synchronous_standby_names
syslog_facility syslog_ident syslog_sequence_numbers syslog_split_messages tcp_keepalives_count tcp_keepalives_idle
tcp_keepalives_interval tcp_user_timeout temp_buffers temp_file_limit temp_tablespaces timezone timezone_abbreviations
trace_notify trace_recovery_messages trace_sort track_activities track_activity_query_size track_commit_timestamp
track_counts track_functions track_io_timing track_wal_io_timing transaction_deferrable transaction_isolation
transaction_read_only transform_null_equals unix_socket_directories unix_socket_group unix_socket_permissions
update_process_title vacuum_cost_delay vacuum_cost_limit vacuum_cost_page_dirty vacuum_cost_page_hit
vacuum_cost_page_miss vacuum_defer_cleanup_age vacuum_failsafe_age vacuum_freeze_min_age vacuum_freeze_table_age
vacuum_multixact_failsafe_age vacuum_multixact_freeze_min_age vacuum_multixact_freeze_table_age wal_block_size
wal_buffers wal_compression wal_consistency_checking wal_decode_buffer_size wal_init_zero wal_keep_size wal_level
wal_log_hints wal_receiver_create_temp_slot wal_receiver_status_interval wal_receiver_timeout wal_recycle
wal_retrieve_retry_interval wal_segment_size wal_sender_timeout wal_skip_threshold wal_sync_method wal_writer_delay
wal_writer_flush_after work_mem xmlbinary xmloption zero_damaged_pages`;
