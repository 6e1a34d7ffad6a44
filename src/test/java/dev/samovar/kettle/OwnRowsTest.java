package dev.samovar.kettle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A transformation that writes a table, waits, and reads it, on real databases. */
class OwnRowsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"SQLITE", "POSTGRES", "MARIADB"})
    void seesItsOwnRowsAfterWaiting(String product) {
        TestDatabase shop = product.equals("SQLITE")
                ? TestDatabase.sqlite(folder.resolve("shop.db"))
                : DatabaseServer.valueOf(product).newDatabase();
        shop.execute(
                "create table t (id integer, name varchar(9), price decimal(5, 2), seen date)",
                "create table u (n integer, name varchar(9))",
                "insert into t (id) values (9)");
        TestProject project = new TestProject(folder).write("samovar.yaml", "connections: {shop: " + shop.yaml() + "}");
        Ktr.rows("id:Integer,name,price:Number | 1,a,0.25 | 2,b,0.126")
                .step("now", "SystemInfo", "fields: {field: {name: seen, type: system date (fixed)}}")
                .step("load", "TableOutput", "connection: shop, table: t")
                .grid("keys", "id:Integer | 2")
                .step("wait", "BlockUntilStepsFinish", "steps: {step: {name: load}}")
                .step(
                        "look",
                        "DBLookup",
                        "connection: shop, lookup: {table: t, key: {name: id, field: id, condition: '='}, value: {name: name}}")
                .step(
                        "count",
                        "TableInput",
                        "connection: shop, lookup: look, execute_each_row: Y, sql: 'select count(*) as n, max(name) as name from t where id <= ? or name = ? or id = 9'")
                .step("save", "TableOutput", "connection: shop, table: u")
                .from()
                .step(
                        "empty",
                        "ExecSQL",
                        "connection: shop, sql: " + (product.equals("SQLITE") ? "delete from t" : "truncate table t"))
                .run(project)
                .succeeded();
        assertThat(shop.rows("select n from u where name = 'b'")).containsExactly("2");
        assertThat(shop.rows("select id from t where price between 0.126 and 0.13"))
                .containsExactly("2");
    }
}
