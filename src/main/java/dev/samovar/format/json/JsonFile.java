package dev.samovar.format.json;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.Endings;
import dev.samovar.format.Input;
import dev.samovar.format.Utf8;
import dev.samovar.format.csv.BlockReader;
import dev.samovar.format.document.Documents;
import dev.samovar.format.document.RecordRows;
import dev.samovar.format.document.Records;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reading of one file. */
final class JsonFile {
    private final Input input;
    private final Charset charset;
    private final Stage stage;

    /** What a first pass over a file without {@code fields} has found out. */
    private record Learnt(JsonQuery path, Shape shape) {}

    JsonFile(Input input, Charset charset, Stage stage) {
        this.input = input;
        this.charset = charset;
        this.stage = stage;
    }

    /** Whether a name promises a record in each line. */
    static boolean namesLines(String name) {
        return List.of("jsonl", "ndjson").contains(Endings.ofContent(name));
    }

    Rows rows(@Nullable JsonQuery path, Map<ColumnName, JsonQuery> fields) {
        Shape shape = Shape.of(fields);
        return RecordRows.ofFields(shape.names(), records(path == null ? JsonQuery.ROOT : path, shape), input, stage);
    }

    /** All that the records hold. A key may first appear in the last of them, so the file is read twice. */
    Rows rows(@Nullable JsonQuery path) {
        Learnt learnt = input.learnt(Learnt.class, () -> learn(path));
        return RecordRows.of(learnt.shape().names(), records(learnt.path(), learnt.shape()), stage);
    }

    private RecordRows.Producer records(JsonQuery path, Shape shape) {
        int width = shape.names().size();
        int source = stage.run().sourceNumber(input.name());
        if (width == 0) {
            return () -> null;
        }
        Supplier<@Nullable Block> blocks = blocks(path, Block.bytesFor(width));
        return () -> {
            Block block = blocks.get();
            return block == null
                    ? null
                    : () -> {
                        Records records = new Records(width, source, block.bytes());
                        RecordParser.parse(checked(block), shape, records, input.at(0));
                        return records;
                    };
        };
    }

    private Learnt learn(@Nullable JsonQuery given) {
        JsonQuery path = given != null ? given : findPath();
        Supplier<@Nullable Block> blocks = blocks(path, BlockReader.BLOCK_BYTES);
        Shape shape = new Shape(input.at(0));
        Schema none = Schema.ofCells(List.of());
        // The stream has no rows: it shares out the blocks, and has their shapes merged in order.
        Rows pass = new Rows(none, () -> {
            Block block = blocks.get();
            return block == null
                    ? null
                    : ledger -> {
                        Shape found = RecordParser.learn(checked(block), input.at(0));
                        ledger.later(() -> shape.merge(found));
                        return Batch.empty(none);
                    };
        });
        pass.forEach(batch -> {});
        return new Learnt(path, shape.settled());
    }

    /** One object that holds one list, as the answers of web services do, stands for that list. */
    private JsonQuery findPath() {
        try (Cutter cutter = open()) {
            String head = cutter.head();
            if (isLines(head) || head.stripLeading().startsWith("[")) {
                return JsonQuery.ROOT;
            }
        } catch (IOException e) {
            throw input.unreadable(e);
        }
        Outline outline = outline();
        List<String> lists = outline.outerLists();
        if (!outline.single() || lists.isEmpty() || lists.contains("$[*]") || namesLines(input.name())) {
            return JsonQuery.ROOT;
        }
        if (lists.size() > 1) {
            throw Documents.severalLists(input.at(0), lists);
        }
        stage.run().say(input.name() + ": the records are " + lists.get(0) + "; for one row, give  path: $");
        return JsonQuery.of(lists.get(0), Place.NOWHERE);
    }

    private Outline outline() {
        try {
            return Outline.of(new JsonText(open(), input.name(), charset));
        } catch (IOException e) {
            throw input.unreadable(e);
        }
    }

    private Cutter open() throws IOException {
        return new Cutter(input.openText(charset), Cutter.BUFFER);
    }

    private Supplier<@Nullable Block> blocks(JsonQuery path, int bytes) {
        try {
            Cutter cutter = open();
            String head = cutter.head();
            if (path.isTop() && isLines(head)) {
                cutter.close();
                return lines(new BlockReader(input, input.openText(charset), bytes));
            }
            boolean empty = head.length() < Cutter.BUFFER && head.isBlank();
            if (empty && !namesLines(input.name())) {
                throw new Failure(input.at(0), "the file is empty.", "A JSON file of no records holds  []");
            }
            RecordFinder finder = new RecordFinder(new JsonText(cutter, input.name(), charset), path);
            return () -> empty ? null : next(finder, path, bytes);
        } catch (IOException e) {
            throw input.unreadable(e);
        }
    }

    /** Judges by the first line, since one that is laid out over several lines may have any name. */
    private boolean isLines(String head) {
        String text = head.strip();
        int end = text.indexOf('\n');
        String first = (end < 0 ? text : text.substring(0, end)).strip();
        if (namesLines(input.name())) {
            return first.startsWith("{") ? !first.endsWith("{") : first.matches("\\[\\s*[^{\\s\\]].*]");
        }
        return end > 0 && first.startsWith("{") && first.endsWith("}") && count(first, '{') == count(first, '}');
    }

    private static int count(String text, char character) {
        return text.length() - text.replace(String.valueOf(character), "").length();
    }

    private static Supplier<@Nullable Block> lines(BlockReader reader) {
        return () -> {
            BlockReader.Block lines = reader.nextLines(Integer.MAX_VALUE);
            if (lines == null) {
                return null;
            }
            Block block = new Block(new ByteBuilder(lines.length() + 1).add(lines.bytes(), 0, lines.length()), true);
            block.endPiece(0, lines.firstLine(), Cutter.Stop.CLOSED);
            return block;
        };
    }

    private @Nullable Block next(RecordFinder finder, JsonQuery path, int bytes) {
        Block block = new Block(new ByteBuilder(bytes + bytes / 32), false);
        try {
            finder.fill(block, bytes);
        } catch (IOException e) {
            throw input.unreadable(e);
        } catch (Failure later) {
            // A fault within the records leads the cutting astray, and it is the one to report.
            RecordParser.parse(checked(block), Shape.of(Map.of()), new Records(0, 0, block.bytes()), input.at(0));
            throw later;
        }
        if (block.pieces().isEmpty() && !finder.hasReached()) {
            Outline outline = outline();
            throw Documents.noMatch(
                    input.at(0), path.text(), outline.lists().isEmpty() ? outline.keys() : outline.lists());
        }
        return block.pieces().isEmpty() ? null : block;
    }

    private Block checked(Block block) {
        byte[] bytes = block.bytes().array();
        for (Block.Piece piece : block.pieces()) {
            int bad = Utf8.firstBadByte(bytes, piece.start(), piece.end());
            boolean cutShort = piece.stop() == Cutter.Stop.END_OF_TEXT || piece.stop() == Cutter.Stop.TOO_LONG;
            if (bad >= 0 && !(cutShort && piece.end() - bad < 4)) {
                Place place = input.at(piece.line() + BlockReader.countLines(bytes, piece.start(), bad));
                throw Utf8.notText(place, "", charset);
            }
        }
        return block;
    }
}
