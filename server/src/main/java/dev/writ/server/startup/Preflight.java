package dev.writ.server.startup;

import dev.writ.server.database.DatabaseAddress;
import dev.writ.server.folder.StartupException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** A first look at the database, so that what is wrong with it is said in one line. */
public final class Preflight {
  private static final int OLDEST_MAJOR = 15;

  private Preflight() {}

  /** Refuses a database that cannot keep Writ's promises; says whether it already has evidence. */
  public static boolean holdsLogs(DatabaseAddress database) throws StartupException {
    Properties properties = new Properties();
    properties.setProperty("user", database.user());
    properties.setProperty("password", database.password());
    properties.setProperty("loginTimeout", "10");
    try (Connection connection = DriverManager.getConnection(database.jdbcUrl(), properties);
        Statement statement = connection.createStatement()) {
      int major = connection.getMetaData().getDatabaseMajorVersion();
      if (major < OLDEST_MAJOR) {
        throw new StartupException(
            "the database is PostgreSQL " + major + "; Writ needs " + OLDEST_MAJOR + " or newer");
      }
      if (!holds(statement, "current_setting('fsync')::boolean")) {
        throw new StartupException(
            "the database runs with fsync off, so it could lose records that Writ has signed for;"
                + " turn fsync on");
      }
      if (!holds(statement, "current_setting('server_encoding') = 'UTF8'")) {
        throw new StartupException("the database's encoding is not UTF8; create it with that one");
      }
      return holds(statement, "to_regclass('tree_hash') is not null")
          && holds(statement, "exists (select from log)");
    } catch (SQLException e) {
      String why = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new StartupException("cannot use the database: " + why, e);
    }
  }

  private static boolean holds(Statement statement, String condition) throws SQLException {
    try (ResultSet row = statement.executeQuery("select " + condition)) {
      return row.next() && row.getBoolean(1);
    }
  }
}
