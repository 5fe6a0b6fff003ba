package dev.chestnut.bench.peers;

import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One set of rows in each program. It is loaded when a part first asks for it, and then shared by the others. */
final class Tables implements AutoCloseable {
    private final Setup setup;
    private final Shops shops;
    private final Vectors vectors;
    private @Nullable Table<ChestnutFolder> chestnut;
    private @Nullable Table<PostgresTable> postgres;
    private @Nullable Table<Meilisearch> meilisearch;

    record Table<T>(T program, Loaded load) {}

    Tables(Setup setup, Shops shops, Vectors vectors) {
        this.setup = setup;
        this.shops = shops;
        this.vectors = vectors;
    }

    Shops shops() {
        return shops;
    }

    Vectors vectors() {
        return vectors;
    }

    Table<ChestnutFolder> chestnut() throws IOException {
        if (chestnut == null) {
            ChestnutFolder folder = setup.newChestnut("");
            chestnut = new Table<>(folder, folder.load(shops, vectors));
        }
        return chestnut;
    }

    Table<PostgresTable> postgres() throws IOException, SQLException {
        if (postgres == null) {
            PostgresTable table = new PostgresTable(setup.workplace());
            try {
                postgres = new Table<>(table, table.load(shops));
            } catch (IOException | SQLException e) {
                table.close();
                throw e;
            }
        }
        return postgres;
    }

    Table<Meilisearch> meilisearch() throws IOException {
        if (meilisearch == null) {
            Meilisearch server = new Meilisearch(setup.workplace());
            meilisearch = new Table<>(server, server.load(shops));
        }
        return meilisearch;
    }

    @Override
    public void close() throws IOException, SQLException {
        if (postgres != null) {
            postgres.program().close();
        }
    }
}
