package dev.chestnut.local;

import com.google.common.io.Closer;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.port.Catalog;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.port.SpellingIndex;
import dev.chestnut.core.port.VectorIndex;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Table;
import dev.chestnut.local.lucene.LuceneSpellingIndex;
import dev.chestnut.local.lucene.LuceneVectorIndex;
import dev.chestnut.local.rocks.Database;
import dev.chestnut.local.rocks.RocksCatalog;
import dev.chestnut.local.rocks.RocksRowStore;
import dev.chestnut.local.rocks.ValueLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.lucene.util.IOUtils;

/** The stores of one data folder. */
public final class LocalPorts implements Ports {
    private final DataFolder folder;
    private final Closer resources;
    private final boolean writable;
    private final Database database;
    private final ValueLog log;
    private final RocksCatalog catalog;
    private final RocksRowStore rows;
    private final LuceneSpellingIndex spelling;
    private final LuceneVectorIndex vectors;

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
                    "Cannot open the data folder %s: %s. Name another with --data."
                            .formatted(root, DataFolder.causeOf(e)),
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
    public boolean soleWriter() {
        return writable;
    }

    @Override
    public <T> T call(Supplier<T> call) {
        return database.upToDate(this::followRows, call);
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
    public void hold(Table table) {
        if (!writable) {
            try {
                // The first read of an index fixes the commit that is read until the rows move.
                spelling.count(table.id());
                table.spaces().forEach(vectors::count);
            } catch (ChestnutException damaged) {
                // Whoever needs the index meets the same failure, and reports it.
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
