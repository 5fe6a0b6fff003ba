package dev.chestnut.local;

import com.google.common.io.Closer;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.Coordination;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.ProcessLocks;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.StoreView;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Table;
import dev.chestnut.local.lucene.LuceneSpellingIndex;
import dev.chestnut.local.lucene.LuceneVectorIndex;
import dev.chestnut.local.lucene.SearchView;
import dev.chestnut.local.rocks.Database;
import dev.chestnut.local.rocks.RocksCatalog;
import dev.chestnut.local.rocks.RocksRowStore;
import dev.chestnut.local.rocks.RowSnapshot;
import dev.chestnut.local.rocks.ValueLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.lucene.util.IOUtils;

/** The stores of one data folder. */
public final class LocalPorts implements Backend {
    private final DataFolder folder;
    private final Closer resources;
    private final boolean writable;
    private final Database database;
    private final ValueLog log;
    private final RocksCatalog catalog;
    private final RocksRowStore rows;
    private final LuceneSpellingIndex spelling;
    private final LuceneVectorIndex vectors;
    private final Coordination coordination;
    private final Locks locks = new ProcessLocks();

    private LocalPorts(DataFolder folder, boolean writable, Closer resources) {
        this.folder = folder;
        this.resources = resources;
        this.writable = writable;
        this.database = resources.register(
                writable ? Database.openToWrite(folder.rows()) : Database.openToFollow(folder.rows()));
        this.log = new ValueLog(database);
        this.catalog = new RocksCatalog(database);
        this.rows = new RocksRowStore(database, log);
        this.spelling = new LuceneSpellingIndex(folder.spelling(), writable);
        resources.register(spelling::close);
        this.vectors = new LuceneVectorIndex(folder.vectors(), writable);
        resources.register(vectors::close);
        this.coordination = new Coordination() {
            @Override
            public <T> T call(Supplier<T> call) {
                return database.upToDate(LocalPorts.this::followRows, call);
            }
        };
    }

    /** Opens a folder as its only writer, making it if need be, and waits its turn if another has it. */
    public static LocalPorts open(Path root, Consumer<String> notices) {
        DataFolder folder = new DataFolder(root);
        return opening(root, resources -> {
            folder.check();
            Files.createDirectories(root);
            resources.register(WriterLock.await(folder, notices)::close);
            // The writer that it waited for may have been a newer version.
            folder.check();
            folder.mark();
            return new LocalPorts(folder, true, resources);
        });
    }

    /** Takes no lock and makes no file. Each call sees all that a writer had stored before it. */
    public static LocalPorts openReadOnly(Path root) {
        DataFolder folder = new DataFolder(root);
        return opening(root, resources -> {
            folder.check();
            return new LocalPorts(folder, false, resources);
        });
    }

    /** Makes one small change to the catalog of a folder that exists. It never waits: if the folder has a writer, it fails. */
    public static void changeCatalog(Path root, Consumer<Catalog> change) {
        DataFolder folder = new DataFolder(root);
        try (Closer resources = Closer.create()) {
            WriterLock lock = WriterLock.tryAcquire(folder)
                    .orElseThrow(() -> new ChestnutException(
                            ErrorCode.CONFLICT, "Another writer has the data folder " + root + "."));
            resources.register(lock::close);
            folder.check();
            change.accept(new RocksCatalog(resources.register(Database.openToWrite(folder.rows()))));
        } catch (IOException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE, "Cannot write to the data folder: " + DataFolder.causeOf(e) + ".", e);
        }
    }

    @FunctionalInterface
    private interface Opening {
        LocalPorts open(Closer resources) throws IOException;
    }

    private static LocalPorts opening(Path root, Opening opening) {
        Closer resources = Closer.create();
        try {
            return opening.open(resources);
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(resources);
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "Cannot open the data folder %s: %s. Name another with %s."
                            .formatted(root, DataFolder.causeOf(e), Option.DATA),
                    e);
        } catch (RuntimeException e) {
            IOUtils.closeWhileHandlingException(resources);
            throw e;
        }
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public RowStore rows() {
        return rows;
    }

    @Override
    public SpellingIndex spelling() {
        return spelling;
    }

    @Override
    public VectorIndex vectors() {
        return vectors;
    }

    @Override
    public Locks locks() {
        return locks;
    }

    @Override
    public Pipeline start(Stages stages) {
        LocalPipeline pipeline = new LocalPipeline(stages, rows, log);
        resources.register(pipeline::close);
        return pipeline;
    }

    @Override
    public boolean writable() {
        return writable;
    }

    @Override
    public void checkHealth() {
        if (writable) {
            database.checkWritable();
        }
    }

    @Override
    public Coordination coordination() {
        return coordination;
    }

    /** A writer records in RocksDB all that it adds to an index, so a reader's indexes need only move when its rows do. */
    private void followRows() {
        try {
            folder.check();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        spelling.catchUp();
        vectors.catchUp();
    }

    @Override
    public StoreView view() {
        SearchView search = new SearchView(spelling, vectors, writable ? null : database.lastUpToDate());
        return new View(rows.openSnapshot(), search, search);
    }

    private record View(RowSnapshot rows, SearchView spelling, SearchView vectors) implements StoreView {
        @Override
        public void pin(Table table) {
            spelling.pin(table);
        }

        @Override
        public void close() {
            try (rows) {
                spelling.close();
            }
        }
    }

    @Override
    public void close() {
        try {
            resources.close();
        } catch (IOException e) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot close the data folder: " + e.getMessage(), e);
        }
    }
}
