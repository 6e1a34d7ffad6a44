package dev.samovar.format.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.samovar.data.BadValue;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Sends one step's requests. */
final class Exchanges {
    private static final int MOST_BYTES = 64 << 20;
    private static final long LOOK_MILLIS = 100;
    private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?(\\w[\\w.:-]*)");

    private final HttpStep step;
    private final Stage stage;
    private @Nullable HttpClient client;

    record Response(String body, long status, long millis, java.net.http.HttpHeaders fields) {
        String headers() {
            ObjectNode json = JsonNodeFactory.instance.objectNode();
            fields.map().forEach((name, values) -> json.put(name, String.join(", ", values)));
            return json.toString();
        }
    }

    Exchanges(HttpStep step, Stage stage) {
        this.step = step;
        this.stage = stage;
    }

    private HttpClient client() {
        if (client == null) {
            // A redirect would take the headers, and any secret in them, to another host.
            boolean bare = step.user() == null
                    && step.headers().isEmpty()
                    && step.rowHeaders().isEmpty();
            HttpClient.Builder builder = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .followRedirects(bare ? HttpClient.Redirect.NORMAL : HttpClient.Redirect.NEVER);
            Matcher proxy = Pattern.compile("(.+):(\\d{1,5})").matcher(step.proxy());
            if (proxy.matches()) {
                builder.proxy(ProxySelector.of(
                        InetSocketAddress.createUnresolved(proxy.group(1), Integer.parseInt(proxy.group(2)))));
            } else if (!step.proxy().isEmpty() && !step.proxy().startsWith(":")) {
                throw new Mistake(
                        stage.place(), Words.quote(step.proxy()) + " is not a proxy.", "Write it as  host:port");
            }
            client = builder.build();
        }
        return client;
    }

    /** Throws {@link BadValue} if there is no answer, or not one that the step takes. */
    Response send(HttpRequest request) {
        if (!stage.run().isForReal() && !step.readOnly() && !step.verb().matches("GET|HEAD")) {
            throw new Mistake(
                    stage.place(),
                    "a preview makes no " + step.verb() + " request.",
                    "If it changes nothing, add  read-only: true");
        }
        String what = step.verb() + " to " + request.uri().getHost();
        long began = System.nanoTime();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> answer = client().sendAsync(
                        request,
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(part ->
                                part.filter(any -> bytes.size() <= MOST_BYTES).ifPresent(bytes::writeBytes)));
        HttpResponse<Void> response;
        try {
            response = await(answer, began, bytes, what);
        } finally {
            answer.cancel(true);
        }
        if (step.status() == null && response.statusCode() >= 300) {
            throw new BadValue(what + " was answered with the status " + response.statusCode());
        }
        long millis = Duration.ofNanos(System.nanoTime() - began).toMillis();
        return new Response(
                step.into() == null ? "" : text(bytes.toByteArray(), response),
                response.statusCode(),
                millis,
                response.headers());
    }

    private HttpResponse<Void> await(
            CompletableFuture<HttpResponse<Void>> answer, long began, ByteArrayOutputStream bytes, String what) {
        while (true) {
            try {
                return answer.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                stage.run().stopIfCancelled();
                requireWithinLimit(bytes.size());
                if (Duration.ofNanos(System.nanoTime() - began).compareTo(step.timeout()) > 0) {
                    throw new BadValue(what + " took longer than the timeout of "
                            + step.timeout().toMillis() + " ms");
                }
            } catch (ExecutionException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                throw new BadValue(what + " failed: "
                        + (cause instanceof java.net.ConnectException
                                ? "cannot connect"
                                : String.valueOf(cause.getMessage())));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Failure.passing(stage.place(), what + " was interrupted.", "", e);
            }
        }
    }

    private static void requireWithinLimit(int size) {
        if (size > MOST_BYTES) {
            throw new BadValue("the response is larger than the limit of " + (MOST_BYTES >> 20) + " MiB");
        }
    }

    private String text(byte[] received, HttpResponse<Void> response) {
        requireWithinLimit(received.length);
        Matcher named =
                CHARSET.matcher(response.headers().firstValue("Content-Type").orElse(""));
        Charset charset =
                named.find() && Charset.isSupported(named.group(1)) ? Charset.forName(named.group(1)) : step.encoding();
        boolean zipped = response.headers().allValues("Content-Encoding").contains("gzip");
        try {
            byte[] bytes = zipped
                    ? new GZIPInputStream(new java.io.ByteArrayInputStream(received)).readNBytes(MOST_BYTES + 1)
                    : received;
            requireWithinLimit(bytes.length);
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (IOException e) {
            throw new BadValue("the response is not text in " + charset + ". Name another with  encoding");
        }
    }
}
