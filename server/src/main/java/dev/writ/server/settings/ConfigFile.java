package dev.writ.server.settings;

import dev.writ.domain.problem.Problem;
import dev.writ.server.folder.StartupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * The YAML configuration file. Values stay text until a setting asks for them, so YAML never
 * guesses a type. Faults, unknown keys among them, are gathered and reported together.
 */
final class ConfigFile {
  private static final int MAX_DEPTH = 8;

  private record Setting(Node value, int line) {}

  private record Fault(int line, String message) {}

  private final Path file;
  private final Map<String, Setting> unread = new LinkedHashMap<>();
  private final List<String> known = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();

  private ConfigFile(Path file) {
    this.file = file;
  }

  static ConfigFile none() {
    return new ConfigFile(Path.of(""));
  }

  static ConfigFile read(Path file) throws StartupException {
    ConfigFile config = new ConfigFile(file);
    try (InputStream in = Files.newInputStream(file)) {
      new Compose(LoadSettings.builder().build())
          .composeInputStream(in)
          .filter(root -> !isEmpty(root))
          .ifPresent(root -> config.collect("", root, 0));
      return config;
    } catch (IOException e) {
      throw StartupException.because("cannot read " + file, e);
    } catch (MarkedYamlEngineException e) {
      throw new StartupException(
          file + ":" + line(e.getProblemMark()) + ": this is not valid YAML: " + cause(e), e);
    } catch (YamlEngineException e) {
      throw new StartupException(file + " is not YAML text; save it as UTF-8", e);
    }
  }

  /** A setting by its dotted name. {@code parse} refuses with the form that it wants. */
  <T> Optional<T> value(String key, Function<String, T> parse) {
    known.add(key);
    Setting setting = unread.remove(key);
    if (setting == null) {
      return Optional.empty();
    }
    if (!(setting.value instanceof ScalarNode scalar) || isEmpty(scalar)) {
      faults.add(new Fault(setting.line, key + " must have a single value"));
      return Optional.empty();
    }
    try {
      return Optional.of(parse.apply(scalar.getValue().strip()));
    } catch (IllegalArgumentException e) {
      faults.add(new Fault(setting.line, key + " must be " + e.getMessage()));
      return Optional.empty();
    }
  }

  /** A path, taken from the file's own folder if it is relative. */
  Optional<Path> path(String key) {
    return value(
        key,
        text -> {
          if (text.startsWith("~") || text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("a path written out, without ~");
          }
          return file.toAbsolutePath().resolveSibling(text);
        });
  }

  /** Call once every setting has been asked for. */
  void finish() throws StartupException {
    unread.forEach(
        (key, setting) -> {
          boolean section = known.stream().anyMatch(name -> name.startsWith(key + "."));
          if (!section) {
            faults.add(
                new Fault(setting.line, Problem.quote(key) + " is not a setting" + hint(key)));
          } else if (!isEmpty(setting.value)) {
            faults.add(new Fault(setting.line, key + " must hold settings, each on its own line"));
          }
        });
    if (!faults.isEmpty()) {
      throw new StartupException(
          faults.stream()
              .sorted(Comparator.comparingInt(Fault::line))
              .map(fault -> file + ":" + fault.line + ": " + fault.message)
              .collect(Collectors.joining("\n")));
    }
  }

  private void collect(String prefix, Node node, int depth) {
    if (!(node instanceof MappingNode mapping)) {
      faults.add(new Fault(line(node.getStartMark()), "expected settings, as key: value"));
      return;
    }
    for (NodeTuple member : mapping.getValue()) {
      int line = line(member.getKeyNode().getStartMark());
      String key =
          prefix + (member.getKeyNode() instanceof ScalarNode name ? name.getValue() : "?");
      Node value = member.getValueNode();
      if (value instanceof MappingNode inner && !isEmpty(inner) && depth < MAX_DEPTH) {
        collect(key + ".", inner, depth + 1);
      } else if (unread.put(key, new Setting(value, line)) != null) {
        faults.add(new Fault(line, Problem.quote(key) + " is set twice"));
      }
    }
  }

  private String hint(String key) {
    return known.stream()
        .filter(
            name ->
                letters(name).equals(letters(key)) || letters(name).equals("limits" + letters(key)))
        .findFirst()
        .map(name -> "; write " + name)
        .orElse("; docs/configuration.md lists them");
  }

  /** A no-break space, pasted from a web page, looks like any other and upsets a later line. */
  private static String cause(MarkedYamlEngineException e) {
    boolean noBreakSpace =
        e.getProblemMark().stream()
            .flatMapToInt(mark -> Arrays.stream(mark.getBuffer()))
            .anyMatch(c -> c == '\u00A0');
    return e.getProblem()
        + (noBreakSpace ? "; the file has a no-break space, which is no space to YAML" : "");
  }

  private static String letters(String key) {
    return key.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
  }

  private static boolean isEmpty(Node node) {
    return node instanceof ScalarNode scalar
        ? scalar.getValue().isBlank()
            || (scalar.isPlain() && Set.of("~", "null").contains(scalar.getValue()))
        : node instanceof MappingNode mapping && mapping.getValue().isEmpty();
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(place -> place.getLine() + 1).orElse(1);
  }
}
