package dev.samovar.state;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.spi.IdempotentRepository;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * Camel's idempotent repository, on disk. A key that is added is only held for this process; it is stored when it is
 * confirmed, so a run that fails or dies remembers nothing.
 */
public final class KeyRepository extends ServiceSupport implements IdempotentRepository {
    private final State state;
    private final String scope;
    private final @Nullable Duration within;
    private final Clock clock;
    private final Set<String> held = ConcurrentHashMap.newKeySet();

    /** Keys of different scopes are apart. They are forgotten after {@code within}, if that is given. */
    public KeyRepository(State state, String scope, @Nullable Duration within, Clock clock) {
        this.state = state;
        this.scope = scope;
        this.within = within;
        this.clock = clock;
    }

    @Override
    public boolean add(String key) {
        return !contains(key) && held.add(key);
    }

    @Override
    public boolean contains(String key) {
        return held.contains(key) || stored(List.of(key))[0];
    }

    /** Whether each key has been confirmed. */
    public boolean[] stored(List<String> keys) {
        boolean[] stored = new boolean[keys.size()];
        return !state.exists()
                ? stored
                : state.read(connection -> {
                    try (PreparedStatement query =
                            connection.prepareStatement("select asked.key from json_each(?) asked cross join keys"
                                    + " where scope = ? and keys.key = asked.value and seen >= ?")) {
                        query.setString(1, jsonArray(keys));
                        query.setString(2, scope);
                        query.setLong(3, oldest());
                        try (ResultSet found = query.executeQuery()) {
                            while (found.next()) {
                                stored[found.getInt(1)] = true;
                            }
                        }
                        return stored;
                    }
                });
    }

    @Override
    public boolean confirm(String key) {
        store(List.of(key));
        held.remove(key);
        return true;
    }

    /** Confirms many keys at once. */
    public void store(List<String> keys) {
        change("insert or replace into keys select ?, value, ? from json_each(?)", clock.millis(), jsonArray(keys));
    }

    /** Deletes the keys that are too old to count. */
    public void prune() {
        if (within != null) {
            change("delete from keys where scope = ? and seen < ?", oldest());
        }
    }

    @Override
    public boolean remove(String key) {
        boolean known = contains(key);
        held.remove(key);
        change("delete from keys where scope = ? and key = ?", key);
        return known;
    }

    @Override
    public void clear() {
        held.clear();
        change("delete from keys where scope = ?");
    }

    private long oldest() {
        return within == null ? Long.MIN_VALUE : clock.millis() - within.toMillis();
    }

    private void change(String sql, Object... afterScope) {
        state.write(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                statement.setString(1, scope);
                for (int i = 0; i < afterScope.length; i++) {
                    statement.setObject(i + 2, afterScope[i]);
                }
                return statement.executeUpdate();
            }
        });
    }

    /** One call into SQLite for a whole batch costs a fraction of one for each key. */
    private static String jsonArray(List<String> keys) {
        StringBuilder array = new StringBuilder("[");
        for (String key : keys) {
            array.append(array.length() > 1 ? ",\"" : "\"");
            com.fasterxml.jackson.core.io.JsonStringEncoder.getInstance().quoteAsString(key, array);
            array.append('"');
        }
        return array.append(']').toString();
    }
}
