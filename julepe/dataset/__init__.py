"""The cards of real evenings, as a data set to train on."""
