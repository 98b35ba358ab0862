export { baseColumnOf } from './bind/base-columns.ts';
export { bindQuery, bindTableQuery } from './bind/bind-query.ts';
export * from './bind/context.ts';
export { checkStorable } from './bind/declared-types.ts';
export { DOMAIN_TABLE, DOMAIN_VALUE } from './bind/domain-rules.ts';
export { parameterValue } from './bind/expressions/constants.ts';
export { freezeMoments } from './bind/freeze-moments.ts';
export { bindMoment, momentsIn } from './bind/from/moment.ts';
export { bindConstant, boundsOf, type Span } from './bind/members/bounds.ts';
export { bindCheck, describeCheck } from './bind/members/checks.ts';
export { memberConstraints } from './bind/members/constraints.ts';
export { hashesAsPostgres } from './bind/members/hash-partitions.ts';
export { NO_PARTITION, PartitionMap } from './bind/members/partition-map.ts';
export { bindPartitionKey, type PartitionedBy, Partitioning, partitionKeyTypes } from './bind/members/partitioning.ts';
export { compareBounds, valuesOfBound } from './bind/members/row-ranges.ts';
export { bindKeyPart, bindRowValue, checkImmutable, describeRowValue } from './bind/members/row-values.ts';
export { separateMembers, unionMembers } from './bind/members/union-members.ts';
export { extend, ONE_ROW, withoutRepeatedKeys } from './bind/operators.ts';
export { inferParameters } from './bind/parameters.ts';
export { replaceConstants } from './bind/replace-constants.ts';
export { parseBody } from './bind/routines/body.ts';
export { bindRoutineBody, bindRoutineDefault } from './bind/routines/definition.ts';
export { POLYMORPHIC_TYPES, withoutModifier } from './bind/routines/polymorphic.ts';
export { sampleLists } from './bind/sample-lists.ts';
export { bindDelete, bindUpdate, type Changes, type TargetRows } from './bind/writes/changes.ts';
export { bindConflictTarget, bindConflictUpdate, type ConflictTarget, conflictOf } from './bind/writes/conflict.ts';
export { bindDomainCheck, domainRules } from './bind/writes/domain-values.ts';
export { generatedFrom, withGenerated } from './bind/writes/generated.ts';
export { bindInsert, bindProvidedInsert } from './bind/writes/insert.ts';
export { bindMerge, whenClauses } from './bind/writes/merge.ts';
export { bindPolicyChecks } from './bind/writes/policy-checks.ts';
export { bindReturning } from './bind/writes/returning.ts';
export { bindTableExpression } from './bind/writes/table-expression.ts';
export { assign, defaultOf, type InsertTarget, type ViewLayer, writtenDefault } from './bind/writes/target.ts';
export { bindViewChecks, notUpdatable, targetThrough, viewSource } from './bind/writes/view.ts';
export { nameInAccessList, PRIVILEGE_LETTERS } from './functions/catalog/access-lists.ts';
export { builtinCasts, builtinFunctions, builtinOperators } from './functions/catalog/implemented.ts';
export { builtinTypeName } from './functions/catalog/type-names.ts';
export type { Environment } from './functions/environment.ts';
export * from './functions/index.ts';
export { HASH_PARTITION } from './functions/library/partition-hash.ts';
export { checkRowType } from './functions/rows/values.ts';
export { baseType } from './functions/types/categories.ts';
export { LIMITS } from './limits.ts';
export { readCollation, resolveCollation, withDeclaredCollation } from './parse/collation.ts';
export type { FunctionCatalog } from './parse/defined-types.ts';
export { type DeclaredType, resolveType, type TypeCatalog, typesNamed } from './parse/defined-types.ts';
export { expressionShape } from './parse/expression-shape.ts';
export { ExpressionTexts } from './parse/expression-text.ts';
export { loadParser } from './parse/grammar.ts';
export { quoteIfNeeded } from './parse/keywords.ts';
export { LONGEST_PLAIN_TEXT, parseLongStatement } from './parse/long/parse-long.ts';
export {
  parseIdentifier,
  parseIdentifiers,
  parseTableName,
  quoteIdentifier,
  tableNameOf,
  tableNameOfParts,
} from './parse/names.ts';
export { booleanOption } from './parse/options.ts';
export { parseStatement, type Readers, readStatement } from './parse/parse-statement.ts';
export { withoutPosition } from './parse/position.ts';
export { splitStatements, statementsOf } from './parse/split.ts';
export { standardBody } from './parse/statements/function-body.ts';
export { grantClauses, granteeNames } from './parse/statements/grants.ts';
export { writtenPart } from './parse/statements/key-parts.ts';
export { checkParameters, INDEX_PARAMETERS } from './parse/statements/parameters.ts';
export { readQuery } from './parse/statements/queries.ts';
export { roleMeant, roleName } from './parse/statements/roles.ts';
export { sequenceOptions, sequenceType } from './parse/statements/sequence-options.ts';
export { settingValues } from './parse/statements/session.ts';
export { statisticsTarget } from './parse/statements/tuning.ts';
export { VIEW_READERS } from './parse/statements/views.ts';
export {
  type Body,
  bodiesOf,
  bodyIf,
  bodyOf,
  itemsOf,
  objectName,
  refuseClauses,
  stringsOf,
  wordOf,
} from './parse/tree.ts';
export {
  isBuiltinType,
  parameterTypeName,
  parseDeclaredType,
  parseRemoteTypeName,
  parseTypeName,
  writtenType,
} from './parse/types.ts';
export { PARTS_SCHEMA, takeApart } from './parse/with-writes.ts';
export { leadingKeywords, withoutConstants } from './parse/without-constants.ts';
export * from './plan/alike.ts';
export * from './plan/bounded.ts';
export * from './plan/expression.ts';
export * from './plan/past.ts';
export * from './plan/plan.ts';
export * from './plan/sliced.ts';
export * from './plan/traverse.ts';
export { builtinRows } from './postgres/builtin-rows.ts';
export { CATALOG_SHAPES, type CatalogShape, catalogShape, INFORMATION_SCHEMA_OID } from './postgres/catalog-shapes.ts';
export { isPostgresFunction, isPostgresSetting } from './postgres/lacking.ts';
export * from './print/index.ts';
export { restateCondition } from './restate/condition.ts';
export { type CurrentName, restateExpression } from './restate/expression.ts';
export { restateQuery } from './restate/query.ts';
export * from './statement/connection.ts';
export * from './statement/cubes.ts';
export * from './statement/foreign.ts';
export * from './statement/names.ts';
export * from './statement/queries.ts';
export * from './statement/replication.ts';
export * from './statement/roles.ts';
export * from './statement/sequences.ts';
export * from './statement/statement.ts';
export * from './statement/tables.ts';
export * from './statement/views.ts';
