package dev.samovar.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.samovar.data.Type;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Problem;
import dev.samovar.problem.Words;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One request, and its answer. */
record Call(RoutingContext context) {
    static final ObjectMapper JSON = new ObjectMapper()
            .registerModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(Type.class, ToStringSerializer.instance));

    /** An answer that is not JSON. */
    record Content(String type, String text) {}

    /** An answer that the browser saves, and never shows. */
    record Download(Path file) {}

    /** A part of the path or the query that must be there. */
    String get(String name) {
        return required(find(name), name);
    }

    @Nullable
    String find(String name) {
        return context.request().getParam(name);
    }

    int number(String name, int fallback) {
        String text = find(name);
        if (text != null && !text.matches("\\d{1,9}")) {
            throw new Refusal(Refusal.BAD_REQUEST, Words.quote(name) + " must be a whole number.");
        }
        return text == null ? fallback : Integer.parseInt(text);
    }

    <T> T body(Class<T> type) {
        try {
            String text = Objects.toString(context.body().asString("UTF-8"), "");
            return required(JSON.readValue(text.isBlank() ? "{}" : text, type), "body");
        } catch (UnrecognizedPropertyException e) {
            throw new Refusal(Refusal.BAD_REQUEST, "There is no field " + Words.quote(e.getPropertyName()) + ".");
        } catch (JsonProcessingException e) {
            throw new Refusal(Refusal.BAD_REQUEST, "The body is not the JSON object that this request takes.");
        }
    }

    static <T> T required(@Nullable T value, String name) {
        if (value == null) {
            throw new Refusal(Refusal.BAD_REQUEST, "The request has no " + Words.quote(name) + ".");
        }
        return value;
    }

    /** For work that is not worth finishing once nobody waits for it. */
    void whenAbandoned(Runnable action) {
        context.response().closeHandler(closed -> action.run());
    }

    void answer(Object result) {
        HttpServerResponse response = context.response();
        if (result instanceof Download download) {
            String name = URLEncoder.encode(download.file().getFileName().toString(), StandardCharsets.UTF_8);
            response.putHeader("Content-Type", "application/octet-stream")
                    .putHeader(
                            "Content-Disposition",
                            "attachment; filename*=UTF-8''"
                                    + name.replace("+", "%20").replace("*", "%2A"))
                    .sendFile(download.file().toString())
                    .onFailure(context::fail);
        } else if (result instanceof Content content) {
            response.putHeader("Content-Type", content.type()).end(content.text());
        } else {
            try {
                response.putHeader("Content-Type", "application/json")
                        .end(Buffer.buffer(JSON.writeValueAsBytes(result)));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    void fail(Throwable thrown) {
        if (context.response().closed() || context.response().headWritten()) {
            return;
        }
        int status = thrown instanceof Refusal refusal
                ? refusal.status()
                : thrown instanceof Problem ? Refusal.UNPROCESSABLE : 500;
        String message = String.valueOf(
                thrown instanceof Refusal
                        ? thrown.getMessage()
                        : Failure.from(thrown).getMessage());
        boolean byPerson = context.request().method().equals(HttpMethod.GET)
                && "/".equals(context.request().path());
        context.response().setStatusCode(status);
        answer(byPerson ? new Content("text/plain; charset=utf-8", message) : Map.of("error", message));
    }
}
