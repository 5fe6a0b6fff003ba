package dev.chestnut.core.review;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Review;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.TableId;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where one review lies in the catalog. Each entry is small, so no call holds more than a few blocks of items. */
record ReviewEntries(Catalog catalog, TableId table, String id) {
    static final int ITEMS_OF_A_BLOCK = 16;
    static final int ANSWERS_OF_A_BLOCK = 512;
    static final int PLACES_OF_A_BLOCK = 4096;

    /** A folder is one partition on a cluster. */
    private static final int BLOCKS_OF_A_FOLDER = 512;

    record Items(List<Item> items) {}

    record Order(List<Integer> numbers) {}

    record Answers(Map<Integer, History> byNumber) {}

    /** One to one, the number of the item that the linker matched to each stored row, by that row's id. */
    record Claims(Map<String, Integer> byRow) {}

    static List<ReviewEntries> all(Catalog catalog, TableId table) {
        String heads = heads(table);
        return catalog.keys(heads).stream()
                .map(key -> new ReviewEntries(catalog, table, key.substring(heads.length())))
                .toList();
    }

    Optional<Head> head() {
        return Optional.ofNullable(catalog.get(heads(table) + id)).map(entry -> parse(entry, Head.class));
    }

    /** It is written twice: before the items, and after them. */
    void putHead(Head head) {
        if (!catalog.put(heads(table) + id, head.finished() ? 1 : 0, Json.write(head))) {
            throw deleted();
        }
    }

    String itemsKey(int block) {
        return parts() + "items/" + block / BLOCKS_OF_A_FOLDER + "/" + block;
    }

    String orderKey(Review.Queue queue, int block) {
        return parts() + "order/" + queue + "-" + block;
    }

    String claimsKey(int block) {
        return parts() + "claims/" + block;
    }

    Map<String, Integer> claims(int block) {
        return read(claimsKey(block), Claims.class).byRow();
    }

    Catalog.@Nullable Entry step() {
        return catalog.get(parts() + "step");
    }

    /** False if the entry is no longer at that version. */
    boolean putStep(long version, Steps.Step step) {
        return catalog.put(parts() + "step", version, Json.write(step));
    }

    List<Item> items(int block) {
        return read(itemsKey(block), Items.class).items();
    }

    Item item(int number) {
        return items(number / ITEMS_OF_A_BLOCK).get(number % ITEMS_OF_A_BLOCK);
    }

    List<Integer> order(Review.Queue queue, int block) {
        return read(orderKey(queue, block), Order.class).numbers();
    }

    /** The blocks that have ever had an answer. */
    List<Integer> answeredBlocks() {
        String folder = answersFolder();
        return catalog.keys(folder).stream()
                .map(key -> Integer.valueOf(key.substring(folder.length())))
                .sorted()
                .toList();
    }

    Map<Integer, History> answers(int block) {
        return answersIn(catalog.get(answersFolder() + block));
    }

    /** Applies a change, which runs again if another comes first. */
    void changeAnswers(int block, Consumer<Map<Integer, History>> change) {
        String key = answersFolder() + block;
        while (true) {
            Catalog.Entry entry = catalog.get(key);
            Map<Integer, History> answers = answersIn(entry);
            change.accept(answers);
            if (catalog.put(key, entry == null ? 0 : entry.version(), Json.write(new Answers(answers)))) {
                return;
            }
        }
    }

    /** The head goes last, so that a deletion which was cut short can be done again. */
    void delete() {
        catalog.removeAll(parts());
        catalog.removeAll(heads(table) + id);
    }

    private static Map<Integer, History> answersIn(Catalog.@Nullable Entry entry) {
        return entry == null
                ? new TreeMap<>()
                : new TreeMap<>(parse(entry, Answers.class).byNumber());
    }

    private <T> T read(String key, Class<T> type) {
        Catalog.Entry entry = catalog.get(key);
        if (entry == null) {
            throw deleted();
        }
        return parse(entry, type);
    }

    static <T> T parse(Catalog.Entry entry, Class<T> type) {
        try {
            return Json.MAPPER.readValue(entry.value(), type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ChestnutException deleted() {
        return new ChestnutException(ErrorCode.NOT_FOUND, "The review has been deleted.");
    }

    private String answersFolder() {
        return parts() + "answers/";
    }

    private String parts() {
        return folder(table) + id + "/";
    }

    private static String heads(TableId table) {
        return folder(table) + "heads/";
    }

    static String folder(TableId table) {
        return "reviews/" + table.uid() + "/";
    }
}
