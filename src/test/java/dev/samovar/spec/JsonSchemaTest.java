package dev.samovar.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonSchemaTest {
    private final Map<String, Object> schema = JsonSchema.of(Samples.Route.class, Samples.CATALOGS);

    @Test
    void aRecordIsClosedAndNamesWhatItRequires() {
        assertThat(at("CsvSource", "additionalProperties")).isEqualTo(false);
        assertThat(at("CsvSource", "required")).isEqualTo(List.of("csv"));
        assertThat(at("CsvSource", "properties", "skip-last", "default")).isEqualTo("0");
    }

    @Test
    void aVariableMayStandForANumberOrAChoice() {
        assertThat(at("CsvSource", "properties", "skip-last", "type").toString())
                .contains("string");
        assertThat(at("Dedup", "anyOf", 0, "properties", "keep", "anyOf"))
                .hasToString("[{enum=[first, very-last]}, {type=[string, number, boolean]}]");
    }

    @Test
    void kindsAreOfferedBesideTheOptionsAroundThem() {
        assertThat(at("NamedStep", "anyOf", 0, "properties", "dedup", "description"))
                .isEqualTo("Drops repeated rows.");
        assertThat(at("NamedStep", "anyOf", 0, "properties", "name")).isNotNull();
        assertThat(at("Source", "anyOf", 1, "allOf", 0, "$ref")).isEqualTo("#/definitions/CsvSource");
    }

    private Object at(Object... path) {
        Object value = schema.get("definitions");
        for (Object step : path) {
            value = step instanceof Integer index ? ((List<?>) value).get(index) : ((Map<?, ?>) value).get(step);
        }
        return value;
    }
}
