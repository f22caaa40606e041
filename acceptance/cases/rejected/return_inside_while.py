import tensorflow as tf

def first_multiple(n):
    while n < 20:
        if n % 7 == 0:
            return n
        n += 1
    return -n

ds = tf.data.Dataset.range(5, 9).map(first_multiple)
