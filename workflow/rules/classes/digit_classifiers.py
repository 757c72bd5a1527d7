"""Each classifier learns its own random split of the digits in half, from a few examples."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream

job = start(globals())
rng = stream(job.params.seed, job.rule)
images, digits = load_digits(return_X_y=True)
held_out, pool = np.split(rng.permutation(len(images)), [job.params.images])
models = [
    RidgeClassifier(alpha=1000),
    MultinomialNB(),
    KNeighborsClassifier(3),
    DecisionTreeClassifier(max_depth=3, random_state=0),
]

rows = []
for number in range(job.params.classifiers):
    sign_of_digit = rng.permutation([1, -1] * 5)
    seen = rng.choice(pool, job.params.examples, replace=False)
    model = models[number % len(models)].fit(images[seen], sign_of_digit[digits[seen]])
    rows.append(model.predict(images[held_out]))
np.save(job.output[0], np.array(rows, dtype=np.int8))
