package dev.samovar.format.lines;

import dev.samovar.data.Batch;
import dev.samovar.data.Bytes;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.format.Utf8;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

@Kind(
        summary = "Reads a `.properties` or `.ini` file, a row for each setting.",
        example = "{properties: data-in/shop.ini, sections: true}",
        details =
                "The columns are `section`, `key` and `value`, unless `columns` gives them other names. All are text. A file holds at most 16 MiB.")
public record PropertiesSource(
        @Doc("The file, or a pattern of files.") String properties,

        @Doc("Whether it is an `.ini` file: it has `[sections]`, `;` starts a comment, and a backslash is no escape.")
        @Default("false")
        boolean sections,

        @Inline ReadOptions options)
        implements FileSource {
    private static final int MOST_BYTES = 16 << 20;

    public PropertiesSource {
        if (options.columns() != null && options.columns().names().size() != 3) {
            throw new Mistake(
                    Place.NOWHERE, "\"columns\" must name three: for the section, the key and the value.", "");
        }
    }

    @Override
    public String files() {
        return properties;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        return List.of(new Table(null, () -> rowsOf(input, stage)));
    }

    private Rows rowsOf(Input input, Stage stage) {
        List<TextBuilder> columns =
                Stream.generate(() -> new TextBuilder(Type.CELL, 16)).limit(3).toList();
        List<Long> places = new ArrayList<>();
        int source = stage.run().sourceNumber(input.name());
        String section = null;
        List<String> lines = textOf(input, options.charset(stage.run())).lines().toList();
        for (int at = 0; at < lines.size(); at++) {
            int number = at + 1;
            StringBuilder setting = new StringBuilder(lines.get(at).strip());
            if (sections && setting.toString().matches("\\[.*]")) {
                section = setting.substring(1, setting.length() - 1).strip();
            } else if (!setting.isEmpty() && (sections ? ";#" : "!#").indexOf(setting.charAt(0)) < 0) {
                while (!sections && continues(lines.get(at)) && at + 1 < lines.size()) {
                    setting.append('\n').append(lines.get(++at));
                }
                List<String> pair = sections
                        ? List.of((setting + "=").split("[=:]", 2))
                        : pairIn(setting.toString(), input.at(number));
                columns.get(0).add(section);
                columns.get(1).add(pair.get(0).strip());
                columns.get(2).add(sections ? pair.get(1).replaceFirst("=$", "").strip() : pair.get(1));
                places.add(Origins.place(source, number));
            }
        }
        Schema schema = Schema.ofCells(
                options.columns() == null
                        ? List.of("section", "key", "value")
                        : options.columns().plainNames());
        long[] origins = places.stream().mapToLong(Long::longValue).toArray();
        return Rows.of(
                schema,
                List.of(Batch.read(
                        origins.length, columns.stream().map(TextBuilder::build).toList(), origins)));
    }

    private static boolean continues(String line) {
        return line.replace("\\\\", "").endsWith("\\");
    }

    private static List<String> pairIn(String setting, Place place) {
        Properties one = new Properties();
        try {
            one.load(new StringReader(setting));
        } catch (IOException | IllegalArgumentException malformed) {
            throw new Failure(place, "a \\u is not followed by four hex digits.", "Write a backslash twice.");
        }
        String key = one.stringPropertyNames().stream().findFirst().orElse("");
        return List.of(key, one.getProperty(key, ""));
    }

    private static String textOf(Input input, Charset charset) {
        try (InputStream text = input.openText(charset)) {
            byte[] bytes = text.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new Failure(input.at(0), "the file is larger than the limit of 16 MiB.", "");
            }
            if (Utf8.firstBadByte(Arrays.copyOf(bytes, bytes.length + Bytes.SLACK), 0, bytes.length) >= 0) {
                throw Utf8.notText(input.at(0), "value", charset);
            }
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw input.unreadable(e);
        }
    }
}
