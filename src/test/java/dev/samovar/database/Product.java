package dev.samovar.database;

import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Files;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A kind of database that the contract runs on. SQL Server and Oracle join in when SAMOVAR_TEST_SQLSERVER or
 * SAMOVAR_TEST_ORACLE holds the JDBC URL of a scratch database, account included. Its tables t and u are dropped.
 */
enum Product {
    SQLITE,
    POSTGRES,
    MARIADB,
    MYSQL,
    /** Stands for any driver in lib/. */
    H2,
    SQLSERVER,
    ORACLE;

    static Stream<Product> all() {
        return Stream.of(values()).filter(product -> product.compareTo(H2) <= 0 || product.givenUrl() != null);
    }

    static Stream<Product> servers() {
        return Stream.of(POSTGRES, MARIADB, MYSQL);
    }

    private String givenUrl() {
        return System.getenv("SAMOVAR_TEST_" + name());
    }

    /** An empty database, which the project's routes know by this name. */
    TestDatabase addTo(TestProject project, String name) {
        TestDatabase database = switch (this) {
            case SQLITE -> TestDatabase.sqlite(project.path(name + ".db"));
            case H2 -> new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1", null, null);
            case POSTGRES, MARIADB, MYSQL -> DatabaseServer.valueOf(name()).newDatabase();
            case SQLSERVER, ORACLE ->
                new TestDatabase(givenUrl(), null, null).execute("drop table if exists t", "drop table if exists u");
        };
        String before = Files.exists(project.path("samovar.yaml")) ? project.read("samovar.yaml") : "connections:\n";
        project.write("samovar.yaml", before + "  " + name + ": " + database.yaml() + "\n");
        return database;
    }
}
