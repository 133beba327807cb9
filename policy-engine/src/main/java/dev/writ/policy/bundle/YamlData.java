package dev.writ.policy.bundle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Finds the places in a YAML data file that OPA would misread without a word. They are refused
 * rather than rewritten, so the author's own {@code opa test} and an auditor's {@code opa eval} see
 * the data that Writ sees. The file is streamed, and aliases are never expanded.
 */
final class YamlData {
  private static final int MAX_DEPTH = 128;
  private static final int MAX_ANCHORS = 100_000;
  private static final long MAX_ALIASED_NODES = 1_000_000;

  /** Characters that YAML forbids, and those that only YAML 1.1 takes for line ends. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{FEFF}\\x{FFFE}\\x{FFFF}&&[^\\t\\n]]");

  private final String path;
  private final List<Fault> faults = new ArrayList<>();
  private final Deque<Collection> open = new ArrayDeque<>();
  private final Names nodesByAnchor = new Names();
  private int openKeys;
  private int lastLine = 1;
  private long nodes;
  private long aliasedNodes;
  private int documents;
  private boolean mapAtTop;

  /** A map or list whose end is still to come. */
  private static final class Collection {
    final CollectionStartEvent start;
    final long nodesBefore;
    final Names linesByKey = new Names();
    int children;

    Collection(CollectionStartEvent start, long nodesBefore) {
      this.start = start;
      this.nodesBefore = nodesBefore;
    }
  }

  private YamlData(String path) {
    this.path = path;
  }

  static List<Fault> check(String path, Content content) {
    YamlText.Match unprintable = YamlText.find(content, UNPRINTABLE).orElse(null);
    if (unprintable != null) {
      return List.of(
          new Fault(
              path,
              unprintable.line(),
              "this line holds the invisible character U+%04X; remove it"
                  .formatted((int) unprintable.first())));
    }
    YamlData data = new YamlData(path);
    try {
      data.read(new YamlText(content));
    } catch (BundleRejected e) {
      data.faults.addAll(e.faults());
    } catch (MarkedYamlEngineException e) {
      data.fault(line(e.getProblemMark()), "not valid YAML: " + e.getProblem());
      YamlText.find(content, YamlScalars.FALSE_SPACE)
          .ifPresent(likelyCause -> data.fault(likelyCause.line(), YamlScalars.FALSE_SPACE_FAULT));
    } catch (YamlText.TokenTooLong e) {
      data.fault(data.lastLine, String.valueOf(e.getMessage()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      data.fault(0, "not valid YAML: " + e.getMessage());
    }
    return data.faults;
  }

  private void read(YamlText text) throws BundleRejected {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(YamlText.BUFFER)
            .build();
    for (Event event : new Parse(settings).parseReader(text)) {
      text.eventParsed();
      int line = line(event.getStartMark());
      lastLine = line;
      if (event instanceof DocumentStartEvent) {
        documents++;
      } else if (event instanceof NodeEvent node) {
        visit(node, line);
      } else if (event instanceof CollectionEndEvent) {
        Collection closed = open.pop();
        openKeys -= closed.linesByKey.size();
        closed.start.getAnchor().ifPresent(anchor -> define(anchor, nodes - closed.nodesBefore));
      }
      if (openKeys > Names.MAX_KEYS) {
        throw stop(line, Names.TOO_MANY_KEYS);
      }
      if (nodesByAnchor.size() > MAX_ANCHORS) {
        throw stop(line, "the file is past the limit of " + MAX_ANCHORS + " anchors");
      }
      if (faults.size() >= Intake.MAX_FAULTS) {
        throw stop(line, "the rest of the file was not checked; mend the faults above first");
      }
    }
    if (!mapAtTop && FileRole.isRootData(path)) {
      fault(0, "a file at the top of the bundle must hold keys and values; write {} for none");
    }
  }

  private void define(Anchor anchor, long size) {
    nodesByAnchor.put(anchor.getValue(), (int) Math.min(size, Integer.MAX_VALUE));
  }

  private void visit(NodeEvent node, int line) throws BundleRejected {
    if (documents > 1) {
      if (node instanceof ScalarEvent scalar && scalar.getValue().isEmpty()) {
        return;
      }
      throw stop(line, "OPA would ignore this second document; remove the --- above it");
    }
    Collection parent = open.peek();
    if (parent == null) {
      mapAtTop = node instanceof MappingStartEvent;
    }
    if (parent != null && parent.start instanceof MappingStartEvent && parent.children++ % 2 == 0) {
      visitKey(parent, node, line);
    } else if (node instanceof ScalarEvent value && isResolved(value)) {
      YamlScalars.faultOfValue(value.getValue()).ifPresent(fault -> fault(line, fault));
    }

    if (node instanceof AliasEvent alias) {
      visitAlias(alias.getAlias(), line);
      return;
    }
    if (node instanceof ScalarEvent scalar) {
      checkTag(scalar.getTag(), line);
      scalar.getAnchor().ifPresent(anchor -> define(anchor, 1));
    } else if (node instanceof CollectionStartEvent start) {
      checkTag(start.getTag(), line);
      open.push(new Collection(start, nodes));
      if (open.size() > MAX_DEPTH) {
        throw stop(line, "the data is nested past the limit of " + MAX_DEPTH + " levels");
      }
    }
    nodes++;
  }

  private void visitKey(Collection map, NodeEvent node, int line) {
    if (!(node instanceof ScalarEvent key)) {
      fault(line, "a key must be text, not a list, a map or an alias");
      return;
    }
    int first = map.linesByKey.put(key.getValue(), line);
    openKeys += first == Names.ABSENT ? 1 : 0;
    boolean merges = isResolved(key) && key.getValue().equals("<<");
    boolean atRoot = open.size() == 1 && FileRole.isRootData(path);
    if (first != Names.ABSENT) {
      fault(line, "the key %s is already on line %d; keep one".formatted(key.getValue(), first));
    } else if (atRoot && key.getValue().equals("system")) {
      fault(line, FileRole.SYSTEM_IS_RESERVED);
    } else if (atRoot && merges) {
      fault(line, "<< cannot be used at the top of the data; write the keys out");
    } else if (merges && map.children > 1) {
      fault(line, "OPA would let << override the keys above it; make it the first key");
    } else if (isResolved(key)) {
      YamlScalars.faultOfKey(key.getValue()).ifPresent(fault -> fault(line, fault));
    }
  }

  private void visitAlias(Anchor anchor, int line) throws BundleRejected {
    int size = nodesByAnchor.get(anchor.getValue());
    if (size == Names.ABSENT) {
      fault(line, "*%s names no anchor above it; put text in quotes".formatted(anchor.getValue()));
      return;
    }
    nodes += size;
    aliasedNodes += size;
    if (aliasedNodes > MAX_ALIASED_NODES) {
      throw stop(line, "aliases expand past the limit of " + MAX_ALIASED_NODES + " values");
    }
  }

  private void checkTag(Optional<String> tag, int line) {
    tag.filter(name -> !name.equals("tag:yaml.org,2002:str"))
        .ifPresent(name -> fault(line, name + " is a YAML tag; remove it, or put text in quotes"));
  }

  /** Whether the scalar's type is left for the reader to guess. */
  private static boolean isResolved(ScalarEvent scalar) {
    return scalar.isPlain() && scalar.getTag().isEmpty();
  }

  private void fault(int line, String message) {
    faults.add(new Fault(path, line, message));
  }

  private BundleRejected stop(int line, String message) {
    return new BundleRejected(new Fault(path, line, message));
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(position -> position.getLine() + 1).orElse(0);
  }
}
