package dev.samovar.format.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.TextColumn;
import dev.samovar.format.document.Records;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Cutting and parsing records must agree with Jackson, wherever buffers and blocks end. */
class JsonAgreementTest {
    private static final ObjectMapper JACKSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final List<String> PIECES =
            List.of("a", "bcdefg", "\"", "\\", "]", "[", "{", "}", ",", "\n", "中", "😀", " ", "|");
    private static final Shape SHAPE =
            Shape.of(Map.of(new ColumnName("v", Place.NOWHERE), JsonQuery.of("v", Place.NOWHERE)));

    private final Random random = new Random(1);

    @Test
    void readsWhatJacksonWrites() throws IOException {
        for (int trial = 0; trial < 1500; trial++) {
            List<Map<String, Object>> records = records();
            List<Object> read = new ArrayList<>();
            TextColumn values = TextColumn.ofCells(read(document(records)));
            for (int row = 0; row < values.size(); row++) {
                boolean text = records.get(row).get("v") instanceof String;
                read.add(text ? values.string(row) : JACKSON.readValue(values.string(row), Object.class));
            }
            assertThat(read)
                    .isEqualTo(records.stream().map(record -> record.get("v")).toList());
        }
    }

    @Test
    void refusesWhatJacksonRefuses() throws IOException {
        for (int trial = 0; trial < 5000; trial++) {
            String whole = document(records()).replaceAll("[^\\x00-\\x7F]|\\\\uD...", "x");
            int at = 1 + random.nextInt(whole.length() - 1);
            String damaged =
                    whole.substring(0, at) + "\"\\[]{},:1e ".charAt(random.nextInt(11)) + whole.substring(at + 1);
            // A comma after the last record is let pass, and so are further values after the document.
            if (!damaged.matches("(?s).*,\\s*]\\s*}")) {
                assertThat(isRead(damaged)).as(damaged).isEqualTo(isValid(damaged));
            }
        }
    }

    private static boolean isValid(String json) {
        try {
            JACKSON.readerFor(JsonNode.class).readValues(json).readAll();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private boolean isRead(String json) throws IOException {
        try {
            read(json);
            return true;
        } catch (Failure e) {
            return false;
        }
    }

    private List<String> read(String json) throws IOException {
        Cutter cutter =
                new Cutter(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), 1 + random.nextInt(200));
        RecordFinder finder = new RecordFinder(
                new JsonText(cutter, "", StandardCharsets.UTF_8), JsonQuery.of("$.r[*]", Place.NOWHERE));
        List<String> values = new ArrayList<>();
        while (true) {
            Block block = new Block(new ByteBuilder(0), false);
            finder.fill(block, 1 + random.nextInt(300));
            if (block.pieces().isEmpty()) {
                return values;
            }
            Records records = new Records(1, 0, block.bytes());
            RecordParser.parse(block, SHAPE, records, Place.NOWHERE);
            Column column = records.toBatch().column(0);
            for (int row = 0; row < column.size(); row++) {
                values.add(column.text(row));
            }
        }
    }

    private String document(List<Map<String, Object>> records) throws IOException {
        var writer = random.nextBoolean() ? JACKSON.writerWithDefaultPrettyPrinter() : JACKSON.writer();
        return (random.nextBoolean() ? writer.with(JsonWriteFeature.ESCAPE_NON_ASCII) : writer)
                .writeValueAsString(Map.of("r", records));
    }

    private List<Map<String, Object>> records() {
        List<Map<String, Object>> records = new ArrayList<>();
        for (int left = random.nextInt(8); left > 0; left--) {
            Map<String, Object> record = new LinkedHashMap<>();
            record.put(text(), value(0));
            record.put("v", value(0));
            records.add(record);
        }
        return records;
    }

    private Object value(int depth) {
        return switch (random.nextInt(depth < 3 ? 7 : 5)) {
            case 0 -> random.nextInt();
            case 1 -> random.nextGaussian() * 1e7;
            case 2 -> random.nextBoolean();
            case 3, 4 -> text();
            case 5 ->
                Stream.generate(() -> value(depth + 1)).limit(random.nextInt(3)).toList();
            default -> Map.of(text(), value(depth + 1));
        };
    }

    private String text() {
        return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                .limit(random.nextInt(8))
                .collect(Collectors.joining());
    }
}
