package dev.samovar.format.http;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Secret;
import dev.samovar.spec.Shorthand;
import java.net.http.HttpRequest;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Makes an HTTP request for each row, in order, and adds the response as a column.",
        details = """
                Values are escaped for the place where they go. A request that fails is a row error, and so is a status \
                from 300 up unless `status` takes it. Redirects are followed only by requests without headers or a \
                password of their own. A response may have up to 64 MiB; read it with `parse-json` or `parse-xml`.

                Requests cannot be undone: they are made as the rows pass, and again if the route is run again. A preview \
                makes only `GET` and `HEAD` requests, unless `read-only` is set.""",
        example = "http: {url: \"https://api.example.com/cities/{city}\", query: {units: \"'metric'\"}, into: weather}")
public record HttpStep(
        @Doc("The address. A `{column}` in it stands for that column's value.") @Shorthand @Secret @Nullable
        String url,

        @Doc("In place of `url`: a column that holds the whole address.") @Nullable
        ColumnName urlColumn,

        @Doc("The method; by default `GET`, or `POST` if there is a body or form.") @Nullable
        String method,

        @Doc("Query parameters, each with an expression. One that is null is left out.") @Default("{}")
        Map<String, Formula> query,

        @Doc("Headers that are the same for all rows.") @Secret @Default("{}")
        Map<String, String> headers,

        @Doc("Headers with an expression. One that is null is left out.") @Default("{}")
        Map<String, Formula> rowHeaders,

        @Doc("An expression for the body.") @Nullable Formula body,

        @Doc("In place of `body`: the fields of a form, each with an expression.") @Default("{}")
        Map<String, Formula> form,

        @Doc("The user for basic authentication.") @Nullable String user,
        @Doc("That user's password.") @Secret @Default("''") String password,

        @Doc("A proxy, as `host:port`; none if the host is empty.") @Default("''")
        String proxy,

        @Doc("The encoding of the body, and of a response that names none.") @Default("UTF-8")
        Charset encoding,

        @Doc("How long a request may take.") @Default("30s") @AtLeast(1)
        Duration timeout,

        @Doc("Whether the request changes nothing whatever its method, so that a preview may make it.")
        @Default("false")
        boolean readOnly,

        @Doc("The column for the response's body.") @Nullable
        ColumnName into,

        @Doc("The column for its status code.") @Nullable ColumnName status,

        @Doc("The column for the milliseconds that it took.") @Nullable
        ColumnName millis,

        @Doc("The column for its headers, as JSON.") @Nullable
        ColumnName responseHeaders)
        implements Step {
    public HttpStep {
        if ((url == null) == (urlColumn == null) || (body != null && !form.isEmpty())) {
            throw new Mistake(Place.NOWHERE, "it takes either url or url-column, and either body or form.", "");
        }
    }

    String verb() {
        return method != null ? method.toUpperCase(Locale.ROOT) : body == null && form.isEmpty() ? "GET" : "POST";
    }

    private record Result(int position, Type type, Function<Exchanges.Response, Object> value) {}

    @Override
    public Rows bind(Rows input, Stage stage) {
        Requests requests = new Requests(this, input.schema(), stage);
        Exchanges exchanges = new Exchanges(this, stage);
        List<Result> results = new ArrayList<>();
        Schema output = add(input.schema(), into, Type.TEXT, Exchanges.Response::body, results);
        output = add(output, status, Type.INTEGER, Exchanges.Response::status, results);
        output = add(output, millis, Type.INTEGER, Exchanges.Response::millis, results);
        output = add(output, responseHeaders, Type.TEXT, Exchanges.Response::headers, results);
        // One row at a time, so that a failure or a limit ends the requests within a few rows.
        return stage.each(input.sliced(1), output, null, true, (batch, verdicts) -> {
            Exchanges.Response response = null;
            try {
                HttpRequest request = batch.size() == 0 ? null : requests.of(batch, verdicts);
                response = request == null || verdicts.hasFailed(0) ? null : exchanges.send(request);
            } catch (BadValue bad) {
                bad.report(verdicts, 0, "");
            }
            Batch result = batch;
            for (Result column : results) {
                Object value = response == null ? null : column.value().apply(response);
                result = result.with(column.position(), Column.repeat(column.type(), value, batch.size()));
            }
            return result;
        });
    }

    private static Schema add(
            Schema schema,
            @Nullable ColumnName name,
            Type type,
            Function<Exchanges.Response, Object> value,
            List<Result> results) {
        if (name == null) {
            return schema;
        }
        results.add(new Result(schema.positionFor(name), type, value));
        return schema.with(name, type);
    }
}
