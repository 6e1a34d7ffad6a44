package dev.samovar.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ReportJson} writes. It stands apart so that writing loads no object mapper. */
final class ReportLines {
    private static final ObjectMapper JSON = new ObjectMapper();

    private ReportLines() {}

    /** Null for a line that is torn, or in the format of a later Samovar. */
    static @Nullable Report parse(String line) {
        try {
            JsonNode run = JSON.readTree(line);
            return run.path("version").asInt() == ReportJson.VERSION ? reportOf(run) : null;
        } catch (JsonProcessingException | DateTimeException | IllegalArgumentException damaged) {
            return null;
        }
    }

    private static Report reportOf(JsonNode run) {
        return new Report(
                run.path("id").asText(),
                run.path("route").asText(),
                run.path("file").textValue(),
                Instant.parse(run.path("started").asText()),
                Duration.ofMillis(run.path("millis").asLong()),
                Report.Status.valueOf(run.path("status").asText().toUpperCase(Locale.ROOT)),
                run.path("steps").valueStream().map(ReportLines::countsOf).toList(),
                texts(run.path("messages")),
                texts(run.path("published")),
                run.path("rejects").textValue(),
                problemOf(run));
    }

    private static Report.Counts countsOf(JsonNode step) {
        return new Report.Counts(
                step.path("flow").asText(),
                step.path("name").asText(),
                step.path("in").asLong(),
                step.path("added").asLong(),
                step.path("out").asLong(),
                step.path("dropped").asLong(),
                step.path("rejected").asLong(),
                Duration.ofMillis(step.path("millis").asLong()));
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private static @Nullable Problem problemOf(JsonNode run) {
        String error = run.path("error").textValue();
        if (error == null) {
            return null;
        }
        return run.path("exit").asInt() == 2
                ? new Mistake(Place.NOWHERE, error, "")
                : new Failure(Place.NOWHERE, error, "");
    }
}
