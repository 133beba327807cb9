package dev.writ.server.database;

import dev.writ.server.folder.StartupException;

/** Where a PostgreSQL database is, and how to sign in. The password may be empty. */
public record DatabaseAddress(String jdbcUrl, String user, String password) {

  /**
   * Reads {@code WRIT_DATABASE_URL}, as {@code postgres[ql]://user:password@host:port/database} or
   * {@code jdbc:postgresql://host:port/database?user=&password=}, each with further parameters.
   */
  public static DatabaseAddress parse(String url) throws StartupException {
    return DatabaseUrl.parse(url);
  }

  /** Leaves out the parameters as well, since {@code sslpassword} may be among them. */
  @Override
  public String toString() {
    return jdbcUrl.replaceFirst("\\?.*", "") + " as " + user;
  }
}
