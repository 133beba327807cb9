package dev.writ.cli.command;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.cli.shell.Shell;
import dev.writ.cli.shell.Terminal;
import dev.writ.client.Answer;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A command that does something, as opposed to one that only groups others. */
public abstract class Subcommand {
  private @Nullable Shell shell;
  private boolean json;

  /** Runs the command, whose options have been set. */
  public final Exit execute(Shell shell, boolean json) throws IOException {
    this.shell = shell;
    this.json = json;
    return run();
  }

  protected abstract Exit run() throws IOException;

  protected final Shell shell() {
    return Objects.requireNonNull(shell);
  }

  protected final Terminal terminal() {
    return shell().terminal();
  }

  /** Whether the result is wanted as JSON. */
  protected final boolean json() {
    return json;
  }

  protected static ObjectNode jsonObject() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** Prints a listing as JSON, each item as the server sent it. */
  protected final void printJsonList(String name, List<? extends Answer> items) {
    StringJoiner list = new StringJoiner(",", "{\"" + name + "\":[", "]}");
    items.forEach(item -> list.add(item.json()));
    terminal().json(list);
  }
}
