import tensorflow as tf

def first_even(row):
    for value in row:
        if value % 2 == 0:
            return value
    return tf.constant(-1)

ds = tf.data.Dataset.from_tensor_slices([[1, 2], [3, 5], [4, 6]]).map(first_even)
