package dev.samovar.engine;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** The source or target that a file's ending stands for. */
public final class Formats {
    private static final Map<String, String> KINDS = Map.ofEntries(
            Map.entry("csv", "csv"),
            Map.entry("tsv", "csv"),
            Map.entry("psv", "csv"),
            Map.entry("txt", "csv"),
            Map.entry("dat", "csv"),
            Map.entry("xlsx", "excel"),
            Map.entry("xlsm", "excel"),
            Map.entry("xls", "excel"),
            Map.entry("json", "json"),
            Map.entry("jsonl", "json"),
            Map.entry("ndjson", "json"),
            Map.entry("js", "json"),
            Map.entry("xml", "xml"),
            Map.entry("html", "html"),
            Map.entry("htm", "html"),
            Map.entry("parquet", "parquet"),
            Map.entry("sql", "sql-file"));

    private Formats() {}

    /** The kind's name in a route. An ending of {@code .gz} or {@code .zip} is looked past. */
    public static String kindOf(String path) {
        String name = path.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|zip)$", "");
        String kind = KINDS.get(name.substring(name.lastIndexOf('.') + 1));
        if (kind == null) {
            throw new Mistake(
                    new Place(path, 0),
                    "its ending does not tell its format.",
                    "The known endings are " + Words.list(new TreeSet<>(KINDS.keySet())) + ".");
        }
        return kind;
    }

    /** The file as a route would have it under {@code from} or {@code to}, with further options. */
    public static Node.Mapping optionsFor(String path, Map<String, Node> options) {
        List<Node.Entry> entries = new ArrayList<>();
        Node file = new Node.Scalar(path.replace("${", "$${"), Place.NOWHERE);
        entries.add(new Node.Entry(new Node.Scalar(kindOf(path), Place.NOWHERE), file));
        options.forEach((name, value) -> entries.add(new Node.Entry(new Node.Scalar(name, Place.NOWHERE), value)));
        return new Node.Mapping(entries, Place.NOWHERE);
    }
}
