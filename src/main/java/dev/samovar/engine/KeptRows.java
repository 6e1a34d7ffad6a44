package dev.samovar.engine;

import dev.samovar.data.Bytes;
import dev.samovar.data.Field;
import dev.samovar.data.Notation;
import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.problem.Failure;
import dev.samovar.state.Disk;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A copy on disk of the rows that a target gets, from which recovery can write that target again. */
final class KeptRows {
    private final Path file;
    private final Schema schema;
    private final List<Answers> answers = new ArrayList<>();
    private final DataOutputStream out;

    KeptRows(Schema schema, Run run, Path file) throws IOException {
        this.file = file;
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            answers.add(new Answers(field.notation(), new String[Answers.QUESTIONS]));
            fields.add(new Field(field.name(), field.type(), answers.get(fields.size())));
        }
        this.schema = new Schema(fields);
        out = run.closeLater(new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file))));
    }

    /** The same rows, which are copied as they pass. */
    Rows tapping(Rows rows) {
        PackedRows packing = new PackedRows(schema, false);
        return rows.map(schema, (batch, ledger) -> {
            PackedRows.Block block = packing.pack(batch);
            ledger.later(() -> write(block));
            return batch;
        });
    }

    private void write(PackedRows.Block block) {
        try {
            out.writeInt(block.rows());
            out.writeInt(block.length());
            out.write(block.bytes(), 0, block.length());
        } catch (IOException e) {
            throw Failure.cannot("write " + file, e);
        }
    }

    Intent.Kept finish(String stage, String part, long written) throws IOException {
        out.writeInt(-1);
        out.close();
        Disk.force(file);
        List<String> columns = new ArrayList<>();
        for (int position = 0; position < schema.size(); position++) {
            Collections.addAll(
                    columns,
                    schema.field(position).name(),
                    schema.field(position).type().name());
            for (String answer : answers.get(position).given()) {
                columns.add(Objects.requireNonNullElse(answer, "UNKNOWN"));
            }
        }
        return new Intent.Kept(stage, part, file, written, columns);
    }

    static Rows read(Intent.Kept kept, Run run) throws IOException {
        List<Field> fields = new ArrayList<>();
        for (int at = 0; at < kept.columns().size(); at += 2 + Answers.QUESTIONS) {
            String[] given =
                    kept.columns().subList(at + 2, at + 2 + Answers.QUESTIONS).toArray(new String[0]);
            fields.add(new Field(
                    kept.columns().get(at),
                    Type.valueOf(kept.columns().get(at + 1)),
                    new Answers(Notation.UNPROVEN, given)));
        }
        Schema schema = new Schema(fields);
        PackedRows packing = new PackedRows(schema, false);
        DataInputStream in =
                run.closeLater(new DataInputStream(new BufferedInputStream(Files.newInputStream(kept.rows()))));
        return new Rows(schema, () -> {
            try {
                int rows = in.readInt();
                if (rows < 0) {
                    return null;
                }
                byte[] bytes = new byte[in.readInt() + Bytes.SLACK];
                in.readFully(bytes, 0, bytes.length - Bytes.SLACK);
                return ledger -> packing.unpack(bytes, 0, rows);
            } catch (IOException e) {
                throw Failure.cannot("read " + kept.rows(), e);
            }
        });
    }

    /** What the target asked about a column's spelling. The input may be gone when it asks again. */
    private record Answers(Notation input, @Nullable String[] given) implements Notation {
        static final int QUESTIONS = 4;

        private String answer(int question, Supplier<Object> ask) {
            String known = given[question];
            if (known == null) {
                known = ask.get().toString();
                given[question] = known;
            }
            return known;
        }

        @Override
        public DecimalMark decimalMark() {
            return DecimalMark.valueOf(answer(0, input::decimalMark));
        }

        @Override
        public boolean pointIsDecimal() {
            return Boolean.parseBoolean(answer(1, input::pointIsDecimal));
        }

        @Override
        public DayOrder dayOrder() {
            return DayOrder.valueOf(answer(2, input::dayOrder));
        }

        @Override
        public boolean holdsNumbers() {
            return Boolean.parseBoolean(answer(3, input::holdsNumbers));
        }
    }
}
