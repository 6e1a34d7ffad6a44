package dev.samovar.job;

import dev.samovar.database.Connections;
import dev.samovar.database.DatabaseName;
import dev.samovar.database.Script;
import dev.samovar.database.Statements;
import dev.samovar.engine.Project;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import dev.samovar.spec.Verbatim;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.apache.camel.component.jdbc.DefaultJdbcPrepareStatementStrategy;
import org.apache.camel.component.jdbc.JdbcComponent;
import org.apache.camel.component.jdbc.JdbcEndpoint;
import org.apache.camel.component.jdbc.JdbcProducer;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Runs SQL: a statement, a call of a stored procedure, or a script.",
        details =
                "A `:name` is a parameter. It is bound as a value, and never pasted into the SQL. A script is split at its"
                        + " semicolons, but not within the body of a trigger or procedure. It is one transaction, unless it has a `begin`"
                        + " or `commit` of its own; MySQL and Oracle also commit at every `create`, `alter` and `drop`.",
        example = "sql: {statement: \"delete from orders where placed < :oldest\"}")
public record SqlTask(
        @Doc("The SQL, in the database's own dialect.") @Shorthand @Verbatim @Nullable
        String statement,

        @Doc("A file with the SQL, in the project's encoding.") @Nullable
        String file,

        @Doc(DatabaseName.DOC) @Default(Connections.LOCAL) DatabaseName db,

        @Doc("With `false`, the text goes to the database in one piece.") @Default("true")
        boolean split,

        @Doc("With `false`, each statement of a script commits on its own, as `vacuum` must.") @Default("true")
        boolean transaction,

        @Doc(
                "Whether each `${name}` in the SQL is replaced by that parameter's text, as for the name of a table. Use it only for values that you trust.")
        @Default("false")
        boolean paste,

        Place place)
        implements Task {
    public SqlTask {
        if ((statement == null) == (file == null)) {
            throw new Mistake(place, "it takes either a statement or a file.", "");
        }
    }

    @Override
    public void check(Rehearsal rehearsal) {
        rehearsal.checkSql(db, statement == null ? "" : statement, place);
    }

    @Override
    public void run(Context context) {
        String text = context.pasted(
                statement != null ? statement : read(Objects.requireNonNull(file), context.project()), paste);
        context.on(db, statements -> {
            Script script = split ? Script.split(text, statements.dialect()) : new Script(List.of(text));
            return statements.execute(script, transaction, (connection, sql, binding) -> {
                context.stop().throwIfPulled();
                send(connection, sql, binding, context);
            });
        });
    }

    private String read(String path, Project project) {
        try {
            return Files.readString(project.resolve(path), project.settings().encoding())
                    .replaceFirst("^\uFEFF", "");
        } catch (java.nio.charset.CharacterCodingException e) {
            throw new Failure(
                    place,
                    path + " is not in " + project.settings().encoding() + ".",
                    "Save it so, or set  encoding  in samovar.yaml.");
        } catch (IOException e) {
            throw Failure.cannot("read " + path, e);
        }
    }

    private void send(Connection connection, String sql, Statements.@Nullable Binding binding, Context context)
            throws SQLException {
        DataSource source = context.project().connections().get(db).dataSource(place);
        JdbcEndpoint endpoint = new JdbcEndpoint(
                "jdbc:task", context.routes().camel().getComponent("jdbc", JdbcComponent.class), source);
        endpoint.setResetAutoCommit(false);
        if (binding != null) {
            endpoint.setUseHeadersAsParameters(true);
            endpoint.setPrepareStatementStrategy(new Bound(binding));
        }
        Producer producer = new JdbcProducer(endpoint, source, new Lent(connection), 1, null);
        Exchange exchange = endpoint.createExchange();
        exchange.getIn().setBody(sql);
        try {
            producer.process(exchange);
        } catch (SQLException e) {
            throw e;
        } catch (Exception e) {
            throw Failure.from(e);
        }
    }

    /** A script's statements share one connection, which Camel must neither commit nor close. */
    private record Lent(Connection connection) implements ConnectionStrategy {
        @Override
        public Connection getConnection(DataSource source) {
            return connection;
        }

        @Override
        public boolean isConnectionTransactional(Connection lent, DataSource source) {
            return true;
        }
    }

    /** The parameters have been found by the dialect's rules for quotes and comments, which Camel does not know. */
    private static final class Bound extends DefaultJdbcPrepareStatementStrategy {
        private final Statements.Binding binding;

        Bound(Statements.Binding binding) {
            this.binding = binding;
        }

        @Override
        public String prepareQuery(String query, boolean allowNamedParameters) {
            return query;
        }

        @Override
        public Iterator<?> createPopulateIterator(
                String query, String prepared, int expected, Exchange exchange, Object body) {
            return Collections.emptyIterator();
        }

        @Override
        public void populateStatement(PreparedStatement statement, Iterator<?> unused, int expected)
                throws SQLException {
            binding.bind(statement);
        }
    }
}
