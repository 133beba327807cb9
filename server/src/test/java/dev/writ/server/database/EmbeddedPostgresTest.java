package dev.writ.server.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.writ.server.folder.StartupException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one cluster, since creating it is the slow part, and each leaves it stopped. */
@Timeout(120)
class EmbeddedPostgresTest {
  private static Path folder;

  @BeforeAll
  static void createTheClusterWhereAnInterruptedAttemptWasLeft(@TempDir Path temp)
      throws Exception {
    String letters = "UTF-8".equals(System.getProperty("sun.jnu.encoding")) ? "données" : "data";
    folder = temp.resolve("Ann's \"$HOME\" " + letters);
    Path draft = Files.createDirectories(folder.resolve("draft-interrupted"));
    Files.writeString(draft.resolve("PG_VERSION"), "15\n");

    try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder)) {
      query(postgres.address(), "CREATE TABLE notes (note text)");
    }
    assertThat(draft).doesNotExist();
  }

  @Test
  void isDurableAndLocalWhateverItsConfigurationFileSays() throws Exception {
    Files.writeString(
        folder.resolve("data/postgresql.conf"), "fsync = off\nsynchronous_commit = off\n", APPEND);

    try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder)) {
      assertThat(query(postgres.address(), "SELECT name || '=' || setting FROM pg_settings"))
          .contains(
              "fsync=on",
              "synchronous_commit=on",
              "data_checksums=on",
              "server_encoding=UTF8",
              "listen_addresses=127.0.0.1",
              "unix_socket_directories=",
              "jit=off");
      assertThat(query(postgres.address(), "SELECT datname || datcollate FROM pg_database"))
          .contains("writC");
    }
  }

  @Test
  void admitsOnlyTheGeneratedPassword() throws Exception {
    try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder)) {
      DatabaseAddress right = postgres.address();
      DatabaseAddress wrong = new DatabaseAddress(right.jdbcUrl(), right.user(), "writ");

      assertThatThrownBy(() -> connect(wrong)).hasMessageContaining("authentication failed");
      assertThat(query(right, "SELECT auth_method FROM pg_hba_file_rules"))
          .containsOnly("scram-sha-256");
      assertThat(Files.getPosixFilePermissions(folder.resolve("password")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void closingEndsOpenSessionsAndEveryProcess() throws Exception {
    EmbeddedPostgres postgres = EmbeddedPostgres.start(folder);
    List<ProcessHandle> family = family();
    try (Connection open = connect(postgres.address())) {
      postgres.close();
      postgres.close();

      assertThat(open.isValid(5)).isFalse();
    }
    assertThat(family).hasSizeGreaterThan(1).noneMatch(ProcessHandle::isAlive);
    assertThat(folder.resolve("postgres.log")).content().contains("fast shutdown", "is shut down");
  }

  @Test
  void leadsItsOwnSession() throws Exception {
    assumeTrue(Files.exists(Path.of("/proc/self/stat")));
    try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder)) {
      assertThat(answers(postgres.address())).isTrue();
      long pid = postmaster().pid();
      String[] stat = Files.readString(Path.of("/proc/" + pid + "/stat")).split(" ", -1);

      assertThat(stat[5]).as("session").isEqualTo(Long.toString(pid));
    }
  }

  @Test
  void comesBackAtTheSameAddressAfterThePostmasterIsKilled() throws Exception {
    try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder)) {
      String note = writeNote(postgres.address());
      ProcessHandle killed = postmaster();
      killed.destroyForcibly();

      await(() -> !killed.isAlive() && answers(postgres.address()));

      assertThat(notes(postgres.address())).contains(note);
    }
  }

  @Test
  void stopsThePostgresOfAKilledServer() throws Exception {
    String note = killAServerAfterItWrote();
    List<ProcessHandle> leftovers = family();
    assertThat(running(leftovers)).isNotEmpty();

    try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder)) {
      assertThat(running(leftovers)).isEmpty();
      assertThat(notes(postgres.address())).contains(note);
    }
  }

  @Test
  void stopsOrphanedBackendsButNotAStrangerWithThePostmastersPid() throws Exception {
    String note = killAServerAfterItWrote();
    List<ProcessHandle> leftovers = family();
    // A paused child cannot notice that its postmaster has gone, like one deep in a query.
    new ProcessBuilder("sh", "-c", "kill -s STOP " + leftovers.get(1).pid()).start().waitFor();
    postmaster().destroyForcibly();
    Process stranger = new ProcessBuilder("sleep", "120").start();
    List<String> lines = new ArrayList<>(Files.readAllLines(lockFile(), ISO_8859_1));
    lines.set(0, Long.toString(stranger.pid()));
    Files.write(lockFile(), lines, ISO_8859_1);

    try (EmbeddedPostgres postgres = EmbeddedPostgres.start(folder)) {
      assertThat(running(leftovers)).isEmpty();
      assertThat(notes(postgres.address())).contains(note);
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void leavesAlonePostgresThatSomeoneStartedByHand() throws Exception {
    Cluster cluster = Cluster.open(folder);
    List<String> arguments = List.of("-D", "data", "-h", "", "-k", ".");
    Process byHand = cluster.program("postgres", arguments).start();
    try {
      await(() -> Files.exists(lockFile()) && Files.readString(lockFile()).contains("ready"));

      assertThatThrownBy(() -> EmbeddedPostgres.start(folder))
          .hasMessageContaining("\"postmaster.pid\" already exists");
      assertThat(postmaster().pid()).isEqualTo(byHand.pid());
    } finally {
      byHand.destroy();
      byHand.waitFor();
    }
  }

  @Test
  void givesPostgresOwnReasonInOneLine() throws Exception {
    Path settings = folder.resolve("data/postgresql.conf");
    String original = Files.readString(settings);
    Files.writeString(settings, "shared_buffers = plenty\n", APPEND);
    try {
      assertThatThrownBy(() -> EmbeddedPostgres.start(folder))
          .isInstanceOf(StartupException.class)
          .hasMessageContainingAll("postgresql.conf\" contains errors", "postgres.log")
          .hasMessageNotContaining("\n");
    } finally {
      Files.writeString(settings, original);
    }
  }

  private static String killAServerAfterItWrote() throws Exception {
    Process server =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                "-Dwrit.home=" + System.getProperty("writ.home"),
                Server.class.getName(),
                folder.toString())
            .redirectError(Redirect.INHERIT)
            .start();
    String note = server.inputReader(UTF_8).readLine();
    server.destroyForcibly().waitFor();
    return note;
  }

  /** Commits a note, prints it, and waits to be killed. */
  static final class Server {
    public static void main(String[] args) throws Exception {
      System.out.println(writeNote(EmbeddedPostgres.start(Path.of(args[0])).address()));
      System.in.readAllBytes();
    }
  }

  private static Path lockFile() {
    return folder.resolve("data/postmaster.pid");
  }

  private static ProcessHandle postmaster() throws IOException {
    long pid = Long.parseLong(Files.readAllLines(lockFile(), ISO_8859_1).get(0));
    return ProcessHandle.of(pid).orElseThrow();
  }

  /** The postmaster, then its children. */
  private static List<ProcessHandle> family() throws IOException {
    List<ProcessHandle> family = new ArrayList<>(List.of(postmaster()));
    postmaster().children().forEach(family::add);
    return family;
  }

  private static List<ProcessTable.Entry> running(List<ProcessHandle> processes)
      throws IOException {
    return ProcessTable.read().stream()
        .filter(entry -> processes.contains(entry.process()) && entry.title().contains("writ-"))
        .toList();
  }

  private static void await(Wait.Condition condition) throws IOException {
    assertThat(Wait.until(condition, Duration.ofSeconds(60))).isTrue();
  }

  private static boolean answers(DatabaseAddress address) {
    try {
      return !query(address, "SELECT 1").isEmpty();
    } catch (SQLException e) {
      return false;
    }
  }

  private static String writeNote(DatabaseAddress address) throws SQLException {
    String note = UUID.randomUUID().toString();
    query(address, "INSERT INTO notes VALUES ('" + note + "')");
    return note;
  }

  private static List<String> notes(DatabaseAddress address) throws SQLException {
    return query(address, "SELECT note FROM notes");
  }

  private static List<String> query(DatabaseAddress address, String sql) throws SQLException {
    List<String> column = new ArrayList<>();
    try (Connection connection = connect(address);
        Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          column.add(rows.getString(1));
        }
      }
    }
    return column;
  }

  private static Connection connect(DatabaseAddress address) throws SQLException {
    return DriverManager.getConnection(address.jdbcUrl(), address.user(), address.password());
  }
}
