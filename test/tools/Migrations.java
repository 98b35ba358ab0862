import java.sql.*;
import java.util.*;
import org.postgresql.util.PSQLException;

/** Prints what the JDBC driver sees of a schema as it changes. It connects by libpq's variables. */
public class Migrations {
  public static void main(String[] arguments) throws SQLException {
    var env = System.getenv();
    var url = "jdbc:postgresql://%s:%s/%s".formatted(env.get("PGHOST"), env.get("PGPORT"), env.get("PGDATABASE"));
    try (var db = DriverManager.getConnection(url + "?prepareThreshold=1", env.get("PGUSER"), env.get("PGPASSWORD"))) {
      var sql = db.createStatement();
      print(sql.executeQuery("SELECT pg_try_advisory_lock(77), pg_advisory_lock(78)"));
      sql.execute("CREATE TABLE ports (id serial PRIMARY KEY, name varchar(20) NOT NULL UNIQUE)");
      sql.execute("CREATE TABLE ships (id bigint PRIMARY KEY, port integer REFERENCES ports ON DELETE SET NULL)");
      var insert = db.prepareStatement("INSERT INTO ports (name) VALUES ('Hull')", Statement.RETURN_GENERATED_KEYS);
      insert.executeUpdate();
      print(insert.getGeneratedKeys());
      var select = db.prepareStatement("SELECT * FROM ports");
      for (var change : List.of("ADD depth numeric(4,1) DEFAULT 9.5", "ALTER name TYPE text", "RENAME depth TO draught")) {
        print(select.executeQuery());
        sql.execute("ALTER TABLE ports " + change);
        print(select.executeQuery());
      }
      try {
        insert.executeUpdate();
      } catch (PSQLException error) {
        System.out.println(error.getServerErrorMessage().getConstraint());
      }
      var data = db.getMetaData();
      print(data.getTables(null, "public", "%", new String[] {"TABLE", "SEQUENCE"}));
      print(data.getColumns(null, "public", "ports", "%"));
      print(data.getPrimaryKeys(null, "public", "ships"));
      print(data.getImportedKeys(null, "public", "ships"));
      print(data.getCrossReference(null, "public", "ports", null, "public", "ships"));
    }
  }

  static void print(ResultSet rows) throws SQLException {
    while (rows.next()) {
      var line = new StringJoiner("|");
      var columns = rows.getMetaData();
      for (int at = 1; at <= columns.getColumnCount(); at++) line.add(columns.getColumnLabel(at) + "=" + rows.getObject(at));
      System.out.println(line);
    }
  }
}
