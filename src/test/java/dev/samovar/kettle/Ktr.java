package dev.samovar.kettle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.spec.Node;
import dev.samovar.spec.Yaml;
import dev.samovar.testing.TestProject;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Makes a transformation for a test. Options are written as the inside of a YAML mapping, in which a list repeats its
 * key's element. Each step is named by the test, and follows the one before it unless {@link #from} says otherwise.
 */
final class Ktr {
    private final StringBuilder elements = new StringBuilder();
    private final StringBuilder hops = new StringBuilder();
    private List<String> last = List.of();

    /** Starts with rows such as {@code "id:Integer,name | 1,a | 2,"}, where a field without a type is a string. */
    static Ktr rows(String table) {
        return new Ktr().grid("in", table);
    }

    Ktr grid(String name, String table) {
        List<String> lines = List.of(table.split(" \\| ", -1));
        StringBuilder options = new StringBuilder("<fields>");
        for (String field : lines.get(0).split(",", -1)) {
            String[] parts = (field + ":String:").split(":", -1);
            String mask = parts[1].equals("Date") ? "yyyy-MM-dd" : "";
            options.append("<field><name>" + parts[0] + "</name><type>" + parts[1] + "</type><format>" + mask
                    + "</format></field>");
        }
        options.append("</fields><data>");
        for (String line : lines.subList(1, lines.size())) {
            options.append("<line><item>" + escape(line).replace(",", "</item><item>") + "</item></line>");
        }
        return from().add(name, "DataGrid", options + "</data>");
    }

    /** The steps that the next one gets its rows from. */
    Ktr from(String... steps) {
        last = List.of(steps);
        return this;
    }

    Ktr step(String name, String type, String options) {
        return add(name, type, xmlOf(options));
    }

    /** Elements beside the steps, such as {@code connection} and {@code info}. */
    Ktr with(String others) {
        elements.append(xmlOf(others));
        return this;
    }

    /** Gives a step an error hop to a new one, whose rows have a {@code code}. */
    Ktr errors(String from, String to) {
        with("step_error_handling: {error: {source_step: " + from + ", target_step: " + to
                + ", is_enabled: Y, codes_valuename: code}}");
        return from(from).step(to, "Dummy", "");
    }

    private Ktr add(String name, String type, String options) {
        last.forEach(source ->
                hops.append("<hop><from>" + source + "</from><to>" + name + "</to><enabled>Y</enabled></hop>"));
        elements.append("\n<step><name>" + name + "</name><type>" + type + "</type>" + options + "</step>");
        return from(name);
    }

    /** The first step is on line 2, and each has a line. */
    String xml() {
        return "<transformation><order>" + hops + "</order>" + elements + "</transformation>";
    }

    /** The rows after a step, as {@link #rows} takes them. They are the same from the file and from its import. */
    String preview(TestProject project, String step) {
        project.write("t.ktr", xml()).samovar("import", "t.ktr", "--out", ".").succeeded();
        String direct = preview(project, "t.ktr", step);
        assertThat(preview(project, "routes/t.yaml", step)).isEqualTo(direct);
        return direct;
    }

    private static String preview(TestProject project, String file, String step) {
        String csv = project.samovar("preview", file, "--step", step, "--rows", "all", "--format", "csv")
                .succeeded()
                .out();
        return String.join(" | ", csv.lines().toList());
    }

    TestProject.Outcome run(TestProject project, String... more) {
        return project.write("t.ktr", xml())
                .samovar(Stream.concat(Stream.of("run", "t.ktr"), Stream.of(more))
                        .toArray(String[]::new));
    }

    static String xmlOf(String options) {
        return contentOf(Yaml.parse("{" + options + "}", "options"));
    }

    private static String contentOf(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return escape(Objects.requireNonNullElse(scalar.text(), ""));
        }
        StringBuilder xml = new StringBuilder();
        for (Node.Entry entry : ((Node.Mapping) node).entries()) {
            for (Node item : entry.value() instanceof Node.Sequence list ? list.items() : List.of(entry.value())) {
                xml.append("<" + entry.name() + ">" + contentOf(item) + "</" + entry.name() + ">");
            }
        }
        return xml.toString();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\n", "&#10;");
    }
}
