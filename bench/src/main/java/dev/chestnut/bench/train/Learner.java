package dev.chestnut.bench.train;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chestnut.core.rank.Forest;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.rank.Signal;
import dev.chestnut.core.rank.Weights;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** Grows the trees with XGBoost, and puts them in the form that the matcher walks. */
public final class Learner {
    private static final int DEPTH = 5;
    private static final int ORDER_TREES = 120;
    private static final int FIT_TREES = 150;
    private static final float FIRST_LOG_ODDS = -3;

    private Learner() {}

    public static Weights learn(String model, List<Lesson> lessons) throws IOException {
        try {
            return new Weights(
                    model, learn(lessons, lesson -> lesson.withModel), learn(lessons, lesson -> lesson.spellingOnly));
        } catch (XGBoostError e) {
            throw new IOException("XGBoost failed: " + e.getMessage(), e);
        }
    }

    private static Weights.Forests learn(List<Lesson> lessons, Function<Lesson, List<Example>> examples)
            throws IOException, XGBoostError {
        // A list without a right answer says nothing about order.
        Function<Lesson, List<Example>> answered = examples.andThen(all ->
                all.stream().filter(example -> !example.right().isEmpty()).toList());
        return new Weights.Forests(order(new TrainingSet(lessons, answered)), fit(new TrainingSet(lessons, examples)));
    }

    private static Forest order(TrainingSet set) throws IOException, XGBoostError {
        float[] standings = new float[set.rows.size()];
        for (int i = 0; i < standings.length; i++) {
            standings[i] = Ranker.firstStanding(set.rows.get(i));
        }
        List<Signal> signals = List.of(Signal.values());
        DMatrix data = matrix(set, signals);
        data.setBaseMargin(standings);
        Map<String, Object> settings = settings(signals);
        settings.put("eta", 0.11);
        return forest(
                XGBoost.train(data, settings, ORDER_TREES, Map.of(), new ListLoss(set.groups), null), data, signals, 0);
    }

    private static Forest fit(TrainingSet set) throws IOException, XGBoostError {
        float[] labels = new float[set.rows.size()];
        float[] weights = new float[labels.length];
        for (TrainingSet.Group group : set.groups) {
            Arrays.fill(labels, group.from(), group.wrongFrom(), 1);
            Arrays.fill(weights, group.from(), group.to(), (float) group.weight());
        }
        List<Signal> signals = Arrays.stream(Signal.values())
                .filter(signal -> !signal.comparesValues())
                .toList();
        DMatrix data = matrix(set, signals);
        data.setLabel(labels);
        data.setWeight(weights);
        Map<String, Object> settings = settings(signals);
        settings.put("eta", 0.2);
        settings.put("objective", "binary:logistic");
        settings.put("base_score", 1 / (1 + StrictMath.exp(-FIRST_LOG_ODDS)));
        return forest(XGBoost.train(data, settings, FIT_TREES, Map.of(), null, null), data, signals, FIRST_LOG_ODDS);
    }

    private static DMatrix matrix(TrainingSet set, List<Signal> signals) throws XGBoostError {
        float[] cells = new float[set.rows.size() * signals.size()];
        int at = 0;
        for (float[] row : set.rows) {
            for (Signal signal : signals) {
                cells[at++] = signal.in(row);
            }
        }
        return new DMatrix(cells, set.rows.size(), signals.size(), Float.NaN);
    }

    private static Map<String, Object> settings(List<Signal> signals) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("max_depth", DEPTH);

        settings.put("min_child_weight", 5);
        settings.put("lambda", 10);
        settings.put("max_delta_step", 2);
        settings.put("colsample_bytree", 0.4);
        settings.put("max_bin", 64);

        settings.put("seed", 1);
        // With one thread, every run gives the same trees.
        settings.put("nthread", 1);
        settings.put(
                "monotone_constraints",
                signals.stream()
                        .map(signal -> Integer.toString(signal.direction()))
                        .collect(Collectors.joining(",", "(", ")")));

        return settings;
    }

    /** Copies the trees out of the learner, with a constant added to the first, and frees its memory. */
    private static Forest forest(Booster booster, DMatrix data, List<Signal> signals, float constant)
            throws IOException, XGBoostError {
        String[] trees = booster.getModelDump("", false, "json");
        booster.dispose();
        data.dispose();
        int leaves = trees.length << DEPTH;
        Forest forest =
                new Forest(DEPTH, new byte[leaves - trees.length], new float[leaves - trees.length], new float[leaves]);
        ObjectMapper json = new ObjectMapper();
        for (int tree = 0; tree < trees.length; tree++) {
            copy(json.readTree(trees[tree]), signals, forest, tree, 0);
        }
        for (int leaf = 0; leaf < 1 << DEPTH; leaf++) {
            forest.leaves()[leaf] += constant;
        }
        return forest;
    }

    /** A leaf above the last level is copied to both sides of a test that doesn't matter. */
    private static void copy(JsonNode node, List<Signal> signals, Forest forest, int tree, int at) {
        int inner = (1 << DEPTH) - 1;
        if (at >= inner) {
            forest.leaves()[(tree << DEPTH) + at - inner] = node.get("leaf").floatValue();
            return;
        }
        boolean isLeaf = node.has("leaf");
        if (!isLeaf) {
            int column = Integer.parseInt(node.get("split").asText().substring(1));
            forest.signals()[tree * inner + at] = (byte) signals.get(column).position();
            forest.thresholds()[tree * inner + at] = node.get("split_condition").floatValue();
        }
        copy(isLeaf ? node : node.get("children").get(0), signals, forest, tree, 2 * at + 1);
        copy(isLeaf ? node : node.get("children").get(1), signals, forest, tree, 2 * at + 2);
    }
}
