package dev.chestnut.bench.peers;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** What can be measured, in the order of a run. A part that changes a table comes after those that read it. */
enum Part {
    LOAD(Program.POSTGRESQL, Program.MEILISEARCH),
    SEARCH(Program.POSTGRESQL, Program.MEILISEARCH),
    SUGGEST(Program.MEILISEARCH),
    MATCH(Program.POSTGRESQL),
    LOOKUP(Program.WRK),
    SCAN(Program.DUCKDB),
    EMBED(Program.POSTGRESQL, Program.PGVECTOR, Program.FASTEMBED),
    VECTORS(Program.POSTGRESQL),
    MILLION,
    REPLACE,
    COLD,
    SCALE;

    private final ImmutableList<Program> needs;

    Part(Program... needs) {
        this.needs = ImmutableList.copyOf(needs);
    }

    List<Program> needs() {
        return needs;
    }

    /**
     * @param all without vectors
     * @param tenth with vectors
     */
    List<Comparison> measure(Setup setup, Tables all, Tables tenth) throws IOException, SQLException {
        return switch (this) {
            case LOAD -> List.of(Loading.load(all));
            case SEARCH -> List.of(Finding.search(setup, all));
            case SUGGEST -> List.of(Suggesting.compare(setup, all));
            case SCAN -> Scanning.compare(setup, all);
            case MATCH -> List.of(Finding.match(setup, all));
            case LOOKUP -> List.of(Finding.lookup(setup, all));
            case EMBED -> List.of(Loading.embed(setup, tenth));
            case VECTORS -> List.of(Finding.searchWithVectors(setup, tenth));
            case MILLION -> Scaling.withVectors(setup, all.shops(), tenth);
            case REPLACE -> List.of(Loading.replace(tenth));
            case COLD -> List.of(Finding.cold(setup, all.shops()));
            case SCALE -> Scaling.compare(setup, all.shops(), tenth.shops());
        };
    }

    /** As it is typed after {@code --only}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
