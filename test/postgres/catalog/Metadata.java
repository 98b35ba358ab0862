import java.sql.*;
import java.util.*;

/** Prints what the JDBC driver's metadata calls give. It connects by libpq's variables. */
public class Metadata {
  static final Set<String> TYPES = Set.of("bool", "int4", "numeric", "text", "varchar", "timestamptz", "uuid", "_int4");

  public static void main(String[] args) throws SQLException {
    Map<String, String> env = System.getenv();
    String url = "jdbc:postgresql://" + env.get("PGHOST") + ":" + env.get("PGPORT") + "/" + env.get("PGDATABASE");
    try (Connection connection = DriverManager.getConnection(url, env.get("PGUSER"), env.get("PGPASSWORD"))) {
      DatabaseMetaData data = connection.getMetaData();
      print("catalogs", data.getCatalogs());
      print("schemas", data.getSchemas());
      print("tables", data.getTables(null, null, "%", new String[] {"TABLE", "VIEW", "INDEX"}));
      print("columns", data.getColumns(null, "public", "%", "%"));
      print("identity", data.getColumns(null, "shop", "orders", "num%"));
      print("primary keys", data.getPrimaryKeys(null, "shop", "orders"));
      // The later columns are sizes.
      print("indexes", data.getIndexInfo(null, "public", "items", false, true), 10);
      print("row identifier", data.getBestRowIdentifier(null, "shop", "orders", 0, true));
      print("imported keys", data.getImportedKeys(null, "shop", "orders"));
      print("exported keys", data.getExportedKeys(null, "public", "items"));
      print("table privileges", data.getTablePrivileges(null, "public", "items"));
      print("column privileges", data.getColumnPrivileges(null, "shop", "orders", "day"));
      print("functions", data.getFunctions(null, "public", "%"));
      print("procedures", data.getProcedures(null, "public", "%"));
      print("procedure columns", data.getProcedureColumns(null, "public", "%", "%"));
      print("user types", data.getUDTs(null, "public", "%", new int[] {Types.DISTINCT}));
      System.out.println("# types");
      SortedSet<String> types = new TreeSet<>();
      for (ResultSet rows = data.getTypeInfo(); rows.next(); ) {
        if (TYPES.contains(rows.getString(1))) types.add(line(rows, Integer.MAX_VALUE));
      }
      types.forEach(System.out::println);
      System.out.println("# a result's columns");
      ResultSetMetaData result = connection.createStatement().executeQuery("SELECT *, 1 FROM shop.orders").getMetaData();
      for (int at = 1; at <= result.getColumnCount(); at++)
        System.out.println(result.getTableName(at) + "|" + result.isNullable(at) + "|" + result.isAutoIncrement(at));
      System.out.println("# limits\n" + data.getMaxColumnNameLength());
      System.out.println("# keywords\n" + data.getSQLKeywords().contains("vacuum"));
    }
  }

  static void print(String name, ResultSet rows) throws SQLException {
    print(name, rows, Integer.MAX_VALUE);
  }

  static void print(String name, ResultSet rows, int columns) throws SQLException {
    System.out.println("# " + name);
    while (rows.next()) System.out.println(line(rows, columns));
  }

  static String line(ResultSet rows, int columns) throws SQLException {
    StringJoiner line = new StringJoiner("|");
    for (int at = 1; at <= Math.min(columns, rows.getMetaData().getColumnCount()); at++) line.add(rows.getString(at));
    return line.toString();
  }
}
