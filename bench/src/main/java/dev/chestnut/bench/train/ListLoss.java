package dev.chestnut.bench.train;

import dev.chestnut.bench.train.TrainingSet.Group;
import java.util.List;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.IObjective;

/** Asks that a list's right values beat the others: the cross-entropy of a softmax, where any right value will do. */
final class ListLoss implements IObjective {
    private static final long serialVersionUID = 1;

    private final transient List<Group> groups;

    ListLoss(List<Group> groups) {
        this.groups = groups;
    }

    @Override
    public List<float[]> getGradient(float[][] standings, DMatrix data) {
        float[] gradient = new float[standings.length];
        float[] hessian = new float[standings.length];
        double[] odds = new double[standings.length];
        for (Group group : groups) {
            double right = 0;
            double all = 0;
            for (int i = group.from(); i < group.to(); i++) {
                odds[i] = StrictMath.exp(standings[i][0]);
                all += odds[i];
                right += i < group.wrongFrom() ? odds[i] : 0;
            }
            for (int i = group.from(); i < group.to(); i++) {
                double share = odds[i] / all;
                gradient[i] = (float) (group.weight() * (share - (i < group.wrongFrom() ? odds[i] / right : 0)));
                hessian[i] = (float) (group.weight() * share * (1 - share));
            }
        }
        return List.of(gradient, hessian);
    }
}
