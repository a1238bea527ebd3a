"""The page to beat, written the usual way: scikit-learn, matplotlib and Streamlit's defaults."""

import matplotlib.pyplot as plt
import numpy as np
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.svm import SVC

st.title("RBF SVM")
C = st.slider("C", 0.1, 20.0, 1.0, 0.1, key="baseline__C")
X, y = st.cache_data(make_moons)(300, noise=0.25, random_state=0)
model = SVC(C=C, gamma=1.0).fit(X, y)
across, up = np.meshgrid(np.linspace(-2, 3, 100), np.linspace(-1.5, 2, 100))
scores = model.decision_function(np.c_[across.ravel(), up.ravel()]).reshape(across.shape)

figure, (plane, loss) = plt.subplots(1, 2, figsize=(10, 4))
plane.contourf(across, up, scores, levels=20, cmap="RdBu")
plane.scatter(X[:, 0], X[:, 1], c=y, cmap="RdBu", edgecolors="k")
margins = np.sort((2 * y - 1) * model.decision_function(X))
loss.plot(margins, np.maximum(0, 1 - margins))
loss.set(xlabel="margin", ylabel="hinge loss")
st.pyplot(figure)
plt.close(figure)
