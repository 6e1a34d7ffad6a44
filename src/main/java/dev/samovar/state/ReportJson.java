package dev.samovar.state;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** A report as one line of JSON. */
public final class ReportJson {
    /** Rises when a field changes its meaning; new fields may come without that. */
    static final int VERSION = 1;

    private static final JsonFactory JSON = new JsonFactory();

    private ReportJson() {}

    public static String of(Report report) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("version", VERSION);
            json.writeStringField("id", report.id());
            json.writeStringField("route", report.route());
            json.writeStringField("file", report.file());
            json.writeStringField("started", report.started().toString());
            json.writeNumberField("millis", report.took().toMillis());
            json.writeStringField("status", report.status().toString());
            json.writeStringField(
                    "error", report.problem() == null ? null : report.problem().getMessage());
            json.writeNumberField("exit", report.exitStatus());
            json.writeArrayFieldStart("steps");
            for (Report.Counts stage : report.stages()) {
                write(stage, json);
            }
            json.writeEndArray();
            write("messages", report.messages(), json);
            write("published", report.published(), json);
            json.writeStringField("rejects", report.rejects());
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(Report.Counts stage, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("flow", stage.flow());
        json.writeStringField("name", stage.name());
        json.writeNumberField("in", stage.in());
        json.writeNumberField("added", stage.added());
        json.writeNumberField("out", stage.out());
        json.writeNumberField("dropped", stage.dropped());
        json.writeNumberField("rejected", stage.rejected());
        json.writeNumberField("millis", stage.took().toMillis());
        json.writeEndObject();
    }

    private static void write(String name, List<String> texts, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(new String[0]), 0, texts.size());
    }
}
