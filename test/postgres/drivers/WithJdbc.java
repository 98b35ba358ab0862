import java.io.StringReader;
import java.sql.*;
import java.util.*;
import org.postgresql.PGConnection;

/** Prints what the JDBC driver gets from the server that libpq's variables name. */
public class WithJdbc {
  public static void main(String[] arguments) throws Exception {
    var env = System.getenv();
    var url = "jdbc:postgresql://%s:%s/%s".formatted(env.get("PGHOST"), env.get("PGPORT"), env.get("PGDATABASE"));
    // The first use of a statement is in the text format, and with this threshold the later ones are binary.
    try (var db = DriverManager.getConnection(url + "?prepareThreshold=1", env.get("PGUSER"), env.get("PGPASSWORD"))) {
      roundTrips(db);
      transactions(db);
    }
  }

  static void roundTrips(Connection db) throws SQLException {
    db.createStatement().execute("CREATE TABLE jdbc_copy AS SELECT * FROM samples WITH NO DATA");
    var select = db.prepareStatement("SELECT * FROM samples WHERE id = ?");
    select.setInt(1, 0);
    for (int round = 0; round < 3; round++) {
      var row = valuesOf(select.executeQuery());
      System.out.println(textOf(row));
      var insert = db.prepareStatement("INSERT INTO jdbc_copy VALUES (" + "?, ".repeat(row.size() - 1) + "?) RETURNING *");
      for (int at = 0; at < row.size(); at++) insert.setObject(at + 1, row.get(at));
      var back = textOf(valuesOf(insert.executeQuery()));
      if (!back.equals(textOf(row))) throw new AssertionError(back);
    }
  }

  static List<Object> valuesOf(ResultSet rows) throws SQLException {
    rows.next();
    var values = new ArrayList<Object>();
    for (int at = 1; at <= rows.getMetaData().getColumnCount(); at++) values.add(rows.getObject(at));
    return values;
  }

  static String textOf(List<Object> values) throws SQLException {
    var plain = values.toArray();
    for (int at = 0; at < plain.length; at++) if (plain[at] instanceof Array array) plain[at] = array.getArray();
    return Arrays.deepToString(plain);
  }

  static void transactions(Connection db) throws Exception {
    db.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    db.setAutoCommit(false);
    db.createStatement().execute("CREATE TABLE jdbc_rows (id integer, note text)");
    var insert = db.prepareStatement("INSERT INTO jdbc_rows VALUES (?, ?)");
    for (int id = 0; id < 5; id++) {
      insert.setInt(1, id);
      insert.setString(2, "note " + id);
      insert.addBatch();
    }
    System.out.println(Arrays.toString(insert.executeBatch()));
    var savepoint = db.setSavepoint();
    db.createStatement().execute("DELETE FROM jdbc_rows");
    db.rollback(savepoint);
    var copy = db.unwrap(PGConnection.class).getCopyAPI();
    System.out.println(copy.copyIn("COPY jdbc_rows FROM STDIN (FORMAT csv)", new StringReader("5,five\n6,\n")));
    db.commit();

    db.setReadOnly(true);
    var inPages = db.createStatement();
    inPages.setFetchSize(2);
    var rows = inPages.executeQuery("SELECT * FROM jdbc_rows ORDER BY id");
    while (rows.next()) System.out.println(rows.getInt(1) + " " + rows.getString(2));
    System.out.println(db.getTransactionIsolation() + " " + db.isValid(60));
    try {
      db.createStatement().execute("DELETE FROM jdbc_rows");
    } catch (SQLException error) {
      System.out.println(error.getSQLState());
    }
  }
}
