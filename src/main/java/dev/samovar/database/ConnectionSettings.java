package dev.samovar.database;

import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Secret;
import dev.samovar.spec.Shorthand;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry under {@code connections} in samovar.yaml. */
public record ConnectionSettings(
        @Doc("The JDBC URL, such as `jdbc:postgresql://host/shop`. A relative SQLite path starts at the project.")
        @Shorthand
        @Secret
        @NotEmpty
        String url,

        @Doc("The account's name.") @Nullable String user,

        @Doc("The account's password. Write `${env:NAME}` to keep it out of the file.") @Secret @Nullable
        String password,

        @Doc("Further properties for the JDBC driver, such as `{sslmode: require}`.") @Secret @Default("{}")
        Map<String, String> options) {

    public ConnectionSettings(String url) {
        this(url, null, null, Map.of());
    }

    /** Shows nothing, since the URL and the options may hold secrets too. */
    @Override
    public String toString() {
        return "ConnectionSettings";
    }
}
