package dev.writ.evidence.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** An unzipped export. Each change gives a new one. */
record ExportFiles(Map<String, byte[]> files) {
  static ExportFiles unzip(byte[] zip) throws IOException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        files.put(entry.getName(), in.readAllBytes());
      }
    }
    return new ExportFiles(files);
  }

  byte[] zip() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      out.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  String text(String name) {
    return new String(files.get(name), UTF_8);
  }

  List<String> lines(String name) {
    return text(name).lines().toList();
  }

  /** The index on each line of a file. */
  List<Long> indexes(String name) {
    return lines(name).stream()
        .map(line -> Long.valueOf(line.replaceFirst(".*?\"index\":(\\d+).*", "$1")))
        .toList();
  }

  ExportFiles with(String name, byte[] content) {
    Map<String, byte[]> copy = new LinkedHashMap<>(files);
    copy.put(name, content);
    return new ExportFiles(copy);
  }

  ExportFiles with(String name, String text) {
    return with(name, text.getBytes(UTF_8));
  }

  ExportFiles without(String name) {
    Map<String, byte[]> copy = new LinkedHashMap<>(files);
    copy.remove(name);
    return new ExportFiles(copy);
  }

  ExportFiles renamed(UnaryOperator<String> rename) {
    Map<String, byte[]> copy = new TreeMap<>(Comparator.reverseOrder());
    files.forEach((name, content) -> copy.put(rename.apply(name), content));
    return new ExportFiles(copy);
  }

  ExportFiles withLines(String name, Consumer<List<String>> change) {
    List<String> lines = new ArrayList<>(lines(name));
    change.accept(lines);
    return with(name, lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
  }

  /** Replaces the first match of a regular expression on one line. */
  ExportFiles withEdit(String name, int line, String regex, String replacement) {
    String edited = lines(name).get(line).replaceFirst(regex, replacement);
    assertThat(edited).isNotEqualTo(lines(name).get(line));
    return withLines(name, lines -> lines.set(line, edited));
  }
}
