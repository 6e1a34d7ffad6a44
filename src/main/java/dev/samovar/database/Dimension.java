package dev.samovar.database;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Conversion;
import dev.samovar.data.Notation;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import dev.samovar.expression.Expression;
import dev.samovar.flow.Ledger;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Verdicts;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link DimensionStep} within one run. It sees one batch at a time, in order. */
final class Dimension {
    private static final int MOST_MEMBERS_HELD = 50_000;

    private final DimensionStep step;
    private final Schema input;
    private final DimensionTable table;
    private final Stage stage;
    private final ZoneId zone;
    private final TableColumn id;
    /** The position of our column for each of the table's that is compared. */
    private final Map<TableColumn, Integer> sources = new LinkedHashMap<>();
    /** The table's column for each position that the step fills. */
    private final Map<Integer, TableColumn> results = new LinkedHashMap<>();

    private final List<TableColumn> read;
    private final List<Expression> times;
    private final Map<Map<TableColumn, @Nullable Object>, List<Map<TableColumn, @Nullable Object>>> members =
            new HashMap<>();
    private Schema output;
    private boolean begun;

    /** What one row says about its member. */
    private record Sighting(
            Map<TableColumn, @Nullable Object> values,
            LocalDateTime at,
            @Nullable Object earliest,
            @Nullable Object latest,
            @Nullable Object starts) {}

    Dimension(DimensionStep step, Schema input, DimensionTable table, Stage stage) {
        this.step = step;
        this.input = input;
        this.table = table;
        this.stage = stage;
        zone = stage.run().now().getZone();
        id = table.column(step.id());
        for (Map<ColumnName, ColumnName> pairs : List.of(step.key(), step.track(), step.overwrite(), step.update())) {
            pairs.forEach((theirs, ours) -> sources.put(table.column(theirs), input.positionOf(ours)));
        }
        output = input;
        addResult(id, Objects.requireNonNullElse(step.into(), step.id()));
        step.take().forEach((theirs, ours) -> addResult(table.column(theirs), ours));
        Set<TableColumn> wanted = new LinkedHashSet<>(results.values());
        wanted.addAll(sources.keySet());
        Stream.of(step.validFrom(), step.validTo(), step.version())
                .filter(Objects::nonNull)
                .map(table::column)
                .forEach(wanted::add);
        read = List.copyOf(wanted);
        times = Stream.of(
                        step.at(), step.earliest(), step.latest(), Objects.requireNonNullElse(step.starts(), step.at()))
                .map(stage.scope(input)::bind)
                .toList();
        Stream.of(
                        step.addedAt(),
                        step.changedAt(),
                        Stream.ofNullable(step.current()).toList())
                .flatMap(List::stream)
                .forEach(table::column);
        if (step.write()) {
            table.transaction().noteUnrepeatable();
        }
    }

    private void addResult(TableColumn column, ColumnName name) {
        results.put(output.positionFor(name), column);
        output = output.with(name, column.type().type());
    }

    Schema output() {
        return output;
    }

    Batch apply(Batch batch, Ledger ledger) {
        Verdicts verdicts = stage.judge(batch, ledger);
        Database database = table.transaction().database();
        Map<TableColumn, Column> given = new LinkedHashMap<>();
        sources.forEach((column, position) -> {
            Column values =
                    step.round() ? Allowances.rounded(batch.column(position), column.type()) : batch.column(position);
            // A value that the column cannot hold is in no row, which is no error unless it is to be written.
            given.put(
                    column,
                    step.write()
                            ? Fitting.fit(values, input.field(position), column, database.dialect(), zone, verdicts)
                            : column.type().type() == Type.CELL
                                    ? values
                                    : new Conversion(
                                                    input.field(position),
                                                    column.type().type(),
                                                    zone)
                                            .apply(values, verdicts));
        });
        List<Column> moments =
                times.stream().map(time -> time.evaluate(batch, verdicts)).toList();
        Map<Integer, ColumnBuilder> builders = new LinkedHashMap<>();
        results.forEach((position, column) ->
                builders.put(position, ColumnBuilder.of(column.type().type(), batch.size())));
        for (int row = 0; row < batch.size(); row++) {
            Map<TableColumn, @Nullable Object> met =
                    verdicts.hasFailed(row) ? Map.of() : meet(given, moments, row, verdicts);
            builders.forEach((position, builder) -> builder.add(met.get(results.get(position))));
        }
        Batch result = batch;
        for (Map.Entry<Integer, ColumnBuilder> built : builders.entrySet()) {
            result = result.with(built.getKey(), built.getValue().build());
        }
        return verdicts.apply(result);
    }

    private Map<TableColumn, @Nullable Object> meet(
            Map<TableColumn, Column> given, List<Column> moments, int row, Verdicts verdicts) {
        Database database = table.transaction().database();
        Map<TableColumn, @Nullable Object> values = new LinkedHashMap<>();
        given.forEach((column, all) -> values.put(column, all.get(row)));
        try {
            // Whole seconds fit every database, so that a version is valid at the very time that started it.
            LocalDateTime at = moment(moments.get(0).get(row), now()).truncatedTo(ChronoUnit.SECONDS);
            return meet(new Sighting(
                    values,
                    at,
                    moments.get(1).get(row),
                    moments.get(2).get(row),
                    moments.get(3).get(row)));
        } catch (BadValue bad) {
            bad.report(verdicts, row, "");
        } catch (SQLException e) {
            if (!database.dialect().refusesRow(e)) {
                throw database.failure(stage.place(), "keep table " + step.table(), e);
            }
            verdicts.fail(row, "", "the database refused the row: " + database.reason(e));
        }
        return Map.of();
    }

    private Map<TableColumn, @Nullable Object> meet(Sighting row) throws SQLException {
        if (!begun && step.write() && step.unknown() != null) {
            addUnknown();
        }
        begun = true;
        Map<TableColumn, @Nullable Object> key = part(row, step.key());
        List<Map<TableColumn, @Nullable Object>> versions = members.get(key);
        if (versions == null) {
            versions = table.transaction().perform(open -> table.select(open, read, key));
            if (members.size() == MOST_MEMBERS_HELD) {
                members.clear();
            }
            members.put(key, versions);
        }
        List<Map<TableColumn, @Nullable Object>> all = versions;
        Map<TableColumn, @Nullable Object> met = all.stream()
                .filter(version ->
                        !from(version).isAfter(row.at()) && to(version).isAfter(row.at()))
                .max(Comparator.comparing(this::from))
                .orElse(null);
        if (!step.write()) {
            return met != null ? met : Collections.singletonMap(id, table.fitted(id, step.unknown()));
        }
        if (met != null
                && Stream.of(step.track(), step.overwrite(), step.update())
                        .noneMatch(columns -> differs(row, met, columns))) {
            return met;
        }
        members.remove(key);
        return table.transaction().attempt(open -> write(open, row, met, all));
    }

    private Map<TableColumn, @Nullable Object> write(
            Connection connection,
            Sighting row,
            @Nullable Map<TableColumn, @Nullable Object> met,
            List<Map<TableColumn, @Nullable Object>> versions)
            throws SQLException {
        if (met != null && differs(row, met, step.overwrite())) {
            table.update(connection, stamped(part(row, step.overwrite())), part(row, step.key()));
        }
        if (met != null && !differs(row, met, step.track())) {
            if (differs(row, met, step.update())) {
                table.update(connection, stamped(part(row, step.update())), Collections.singletonMap(id, met.get(id)));
            }
            return met;
        }
        // A row that comes late makes a version that ends where the next one starts.
        LocalDateTime next = versions.stream()
                .map(this::from)
                .filter(row.at()::isBefore)
                .min(Comparator.naturalOrder())
                .orElse(null);
        Map<TableColumn, @Nullable Object> added = stamped(new LinkedHashMap<>(row.values()));
        step.addedAt().forEach(column -> put(added, column, now()));
        put(
                added,
                step.validFrom(),
                step.starts() != null
                        ? row.starts()
                        : versions.stream().allMatch(version -> from(version).isAfter(row.at()))
                                ? row.earliest()
                                : row.at());
        put(added, step.validTo(), next == null ? row.latest() : next);
        put(added, step.current(), next == null);
        put(
                added,
                step.version(),
                1 + versions.stream().mapToLong(this::numberOf).max().orElse(0));
        if (met != null) {
            Map<TableColumn, @Nullable Object> ended = stamped(new LinkedHashMap<>());
            put(ended, step.validTo(), row.at());
            put(ended, step.current(), false);
            table.update(connection, ended, Collections.singletonMap(id, met.get(id)));
        }
        table.insert(connection, added);
        return added;
    }

    private void addUnknown() {
        Map<TableColumn, @Nullable Object> unknown = new LinkedHashMap<>();
        put(unknown, step.id(), step.unknown());
        try {
            table.transaction().perform(open -> {
                if (table.select(open, List.of(id), unknown).isEmpty()) {
                    put(unknown, step.version(), 1L);
                    table.insert(open, unknown);
                }
                return true;
            });
        } catch (SQLException e) {
            throw table.transaction().database().failure(stage.place(), "add the row for an unknown member", e);
        }
    }

    private Map<TableColumn, @Nullable Object> stamped(Map<TableColumn, @Nullable Object> values) {
        step.changedAt().forEach(column -> put(values, column, now()));
        return values;
    }

    private void put(Map<TableColumn, @Nullable Object> values, @Nullable ColumnName name, @Nullable Object value) {
        if (name != null) {
            values.put(table.column(name), table.fitted(table.column(name), value));
        }
    }

    private Map<TableColumn, @Nullable Object> part(Sighting row, Map<ColumnName, ColumnName> columns) {
        Map<TableColumn, @Nullable Object> part = new LinkedHashMap<>();
        columns.keySet().stream()
                .map(table::column)
                .forEach(column -> part.put(column, row.values().get(column)));
        return part;
    }

    private boolean differs(
            Sighting row, Map<TableColumn, @Nullable Object> version, Map<ColumnName, ColumnName> columns) {
        return columns.keySet().stream()
                .map(table::column)
                .anyMatch(column -> !isSame(row.values().get(column), version.get(column), column));
    }

    private static boolean isSame(@Nullable Object ours, @Nullable Object theirs, TableColumn column) {
        if (ours instanceof BigDecimal one && theirs instanceof BigDecimal other) {
            return one.compareTo(other) == 0;
        }
        boolean padded = column.type().name().matches("(?i)(bp|n)?char(acter)?");
        return (padded && ours instanceof String one && theirs instanceof String other)
                ? one.stripTrailing().equals(other.stripTrailing())
                : Objects.deepEquals(ours, theirs);
    }

    private long numberOf(Map<TableColumn, @Nullable Object> version) {
        Object number = step.version() == null ? null : version.get(table.column(step.version()));
        return number == null ? 0 : (Long) Values.convert(number, Type.INTEGER, Notation.UNPROVEN, zone);
    }

    private LocalDateTime from(Map<TableColumn, @Nullable Object> version) {
        return moment(step.validFrom() == null ? null : version.get(table.column(step.validFrom())), LocalDateTime.MIN);
    }

    private LocalDateTime to(Map<TableColumn, @Nullable Object> version) {
        return moment(step.validTo() == null ? null : version.get(table.column(step.validTo())), LocalDateTime.MAX);
    }

    private LocalDateTime moment(@Nullable Object value, LocalDateTime ifNull) {
        return value == null ? ifNull : (LocalDateTime) Values.convert(value, Type.TIMESTAMP, Notation.UNPROVEN, zone);
    }

    private LocalDateTime now() {
        return stage.run().now().toLocalDateTime().truncatedTo(ChronoUnit.SECONDS);
    }
}
