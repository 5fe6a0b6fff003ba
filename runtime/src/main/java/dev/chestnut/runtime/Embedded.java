package dev.chestnut.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Chestnut;
import dev.chestnut.core.link.Blends;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.embeddings.ChatModel;
import dev.chestnut.embeddings.Embedders;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.internal.Assembly;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens a Chestnut that runs in this process and keeps its data in a folder.
 *
 * {@snippet :
 * try (Chestnut chestnut = Embedded.open(Path.of("chestnut-data"))) {
 *     chestnut.load(Scope.DEFAULT, List.of(Input.of(Path.of("streets.csv"))), LoadOptions.DEFAULTS, Progress.NONE);
 *     SearchResult found = chestnut.search(Scope.DEFAULT, SearchRequest.of("Chestnut Street"));
 * }
 * }
 */
public final class Embedded {
    private Embedded() {}

    /** Opens a folder to read and write, making it if need be. If another writer has it, this waits its turn. */
    public static Chestnut open(Path data) {
        return builder().data(data).open();
    }

    public static Builder builder() {
        return new Builder();
    }

    public static final class Builder {
        private Path data = Path.of("chestnut-data");
        private @Nullable String model;
        private @Nullable String languageModel;
        private boolean readOnly;
        private boolean readerKeepsWeights;
        private boolean background = true;
        private Consumer<String> notices =
                notice -> System.getLogger("dev.chestnut").log(System.Logger.Level.INFO, notice);

        private Builder() {}

        @CanIgnoreReturnValue
        public Builder data(Path data) {
            this.data = data;
            return this;
        }

        /**
         * The model that every table written to or caught up must take: a hub name, a folder or a URL. With
         * {@code none}, no model is used. Unset, each table keeps its own, and new ones get all-MiniLM-L6-v2.
         */
        @CanIgnoreReturnValue
        public Builder model(@Nullable String model) {
            this.model = model;
            return this;
        }

        /**
         * The OpenAI-compatible chat endpoint that {@link Chestnut#ask} uses, as {@code URL#NAME}. Its key comes from
         * {@code CHESTNUT_LANGUAGE_MODEL_KEY}. Unset, questions are refused.
         */
        @CanIgnoreReturnValue
        public Builder languageModel(@Nullable String url) {
            this.languageModel = url;
            return this;
        }

        /** A read-only Chestnut takes no lock, makes no file, and sees what a writer stores later. */
        @CanIgnoreReturnValue
        public Builder readOnly(boolean readOnly) {
            this.readOnly = readOnly;
            return this;
        }

        /**
         * Whether a read-only Chestnut keeps the weights that a matched file teaches, as a writer does. It takes the
         * folder's lock for that one write, and never waits for it. If it can't write, a notice says so.
         */
        @CanIgnoreReturnValue
        public Builder readerKeepsWeights(boolean readerKeepsWeights) {
            this.readerKeepsWeights = readerKeepsWeights;
            return this;
        }

        /** Whether a thread finishes pending vectors and backfills, as it does unless told not to. */
        @CanIgnoreReturnValue
        public Builder background(boolean background) {
            this.background = background;
            return this;
        }

        /** Who hears one-line notices, such as of a wait for the folder or a model's download. Unset, they are logged. */
        @CanIgnoreReturnValue
        public Builder notices(Consumer<String> notices) {
            this.notices = notices;
            return this;
        }

        public Chestnut open() {
            ModelChoice choice =
                    new ModelChoice(model == null ? null : Embedders.canonicalName(model), Embedders.DEFAULT_MODEL);
            Assembly assembly = new Assembly(
                    new Embedders(notices),
                    choice,
                    Ranker.bundled(),
                    background,
                    notices,
                    languageModel == null ? null : ChatModel.at(languageModel, System.getenv()));
            if (readOnly && readerKeepsWeights) {
                Path root = data;
                return assembly.over(
                        LocalPorts.openReadOnly(root),
                        Blends::bundled,
                        change -> LocalPorts.changeCatalog(root, change));
            }
            return assembly.over(readOnly ? LocalPorts.openReadOnly(data) : LocalPorts.open(data, notices));
        }
    }
}
