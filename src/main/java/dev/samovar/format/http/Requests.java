package dev.samovar.format.http;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.ColumnName;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.expression.Expression;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Words;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the request for a row. No message shows the address, which may hold a key. */
final class Requests {
    private static final Pattern COLUMN = Pattern.compile("\\{([^{}\"]+)}");

    private final HttpStep step;
    private final Map<Formula, Expression> expressions = new HashMap<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final int urlPosition;

    Requests(HttpStep step, Schema input, Stage stage) {
        this.step = step;
        Stream.of(
                        step.query().values(),
                        step.rowHeaders().values(),
                        step.form().values(),
                        Stream.ofNullable(step.body()).toList())
                .flatMap(Collection::stream)
                .forEach(formula -> expressions.put(formula, stage.scope(input).bind(formula)));
        urlPosition = step.urlColumn() == null ? -1 : input.positionOf(step.urlColumn());
        COLUMN.matcher(Objects.requireNonNullElse(step.url(), ""))
                .results()
                .forEach(name ->
                        positions.put(name.group(1), input.positionOf(new ColumnName(name.group(1), stage.place()))));
    }

    /** The batch has one row. */
    HttpRequest of(Batch row, RowErrors errors) {
        Function<Formula, @Nullable String> valueOf = formula -> Objects.requireNonNull(expressions.get(formula))
                .evaluate(row, errors)
                .text(0);
        HttpRequest.Builder request = HttpRequest.newBuilder(address(row, pairs(step.query(), valueOf)));
        Map<String, @Nullable String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (!step.form().isEmpty()) {
            headers.put("Content-Type", "application/x-www-form-urlencoded");
        }
        if (step.user() != null && !step.user().isEmpty()) {
            byte[] credentials = (step.user() + ":" + step.password()).getBytes(StandardCharsets.UTF_8);
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        headers.putAll(step.headers());
        step.rowHeaders().forEach((name, formula) -> headers.put(name, valueOf.apply(formula)));
        headers.forEach((name, value) -> {
            try {
                if (value != null) {
                    request.header(name, value);
                }
            } catch (IllegalArgumentException e) {
                throw new BadValue("the header " + Words.quote(name)
                        + " cannot be set, or its value has a character that no header may have");
            }
        });
        String body = step.body() != null ? valueOf.apply(step.body()) : pairs(step.form(), valueOf);
        return request.method(
                        step.verb(), HttpRequest.BodyPublishers.ofString(body == null ? "" : body, step.encoding()))
                .build();
    }

    private URI address(Batch row, String query) {
        String url = step.url() == null
                ? String.valueOf(row.column(urlPosition).text(0)).strip()
                : COLUMN.matcher(step.url()).replaceAll(name -> segment(name.group(1), row));
        try {
            URI address = new URI(query.isEmpty() ? url : url + (url.contains("?") ? "&" : "?") + query);
            if (address.getHost() != null && String.valueOf(address.getScheme()).matches("(?i)https?")) {
                return address;
            }
        } catch (URISyntaxException e) {
            throw new BadValue("the address is not a URL: " + e.getReason().toLowerCase(Locale.ROOT) + " at "
                    + (e.getIndex() + 1));
        }
        throw new BadValue("the address does not start with http:// or https:// and a host");
    }

    private String segment(String column, Batch row) {
        String value = row.column(Objects.requireNonNull(positions.get(column))).text(0);
        if (value == null || value.matches("\\.{0,2}")) {
            throw new BadValue("the address needs a value for " + Words.quote(column) + " other than none, . or ..");
        }
        return escape(value);
    }

    private String pairs(Map<String, Formula> formulas, Function<Formula, @Nullable String> valueOf) {
        StringJoiner pairs = new StringJoiner("&");
        formulas.forEach((name, formula) -> {
            String value = valueOf.apply(formula);
            if (value != null) {
                pairs.add(escape(name) + "=" + escape(value));
            }
        });
        return pairs.toString();
    }

    private String escape(String value) {
        return URLEncoder.encode(value, step.encoding()).replace("+", "%20");
    }
}
