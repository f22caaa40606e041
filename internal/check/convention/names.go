package convention

import "strings"

// modules lists the modules that go by a usual name, as "name" or "name=dotted.name".
const modules = `
	tf=tensorflow np=numpy plt=matplotlib.pyplot pd=pandas tfds=tensorflow_datasets tfa=tensorflow_addons tfio=tensorflow_io
	tfp=tensorflow_probability tf_text=tensorflow_text hub=tensorflow_hub sns=seaborn sf=soundfile mpimg=matplotlib.image
	keras=tensorflow.keras K=tensorflow.keras.backend A=albumentations ET=xml.etree.ElementTree osp=os.path
	tensorflow numpy pandas matplotlib tensorflow_datasets tensorflow_text keras_cv keras_hub keras_nlp albumentations
	cv2 librosa soundfile scipy skimage sklearn PIL h5py pydicom imageio tifffile nib=nibabel yaml tqdm
	Image=PIL.Image ImageOps=PIL.ImageOps ndimage=scipy.ndimage wavfile=scipy.io.wavfile
	os sys glob math pathlib re json csv datetime shutil itertools functools collections operator pickle
	tempfile zipfile tarfile gzip struct logging warnings argparse multiprocessing gc`

// sharedNames lists the modules whose name is just as usual for a variable, with the attributes that mark the module.
// An attribute that starts with a capital letter always does.
var sharedNames = map[string]struct{ dotted, attributes string }{
	"layers":        {"tensorflow.keras.layers", "experimental concatenate add multiply average"},
	"models":        {"tensorflow.keras.models", "load_model clone_model"},
	"optimizers":    {"tensorflow.keras.optimizers", "schedules legacy"},
	"losses":        {"tensorflow.keras.losses", "categorical_crossentropy binary_crossentropy mean_squared_error"},
	"callbacks":     {"tensorflow.keras.callbacks", ""},
	"regularizers":  {"tensorflow.keras.regularizers", "l1 l2 l1_l2"},
	"datasets":      {"tensorflow.keras.datasets", "mnist fashion_mnist cifar10 cifar100 imdb"},
	"mnist":         {"tensorflow.keras.datasets.mnist", "load_data"},
	"fashion_mnist": {"tensorflow.keras.datasets.fashion_mnist", "load_data"},
	"cifar10":       {"tensorflow.keras.datasets.cifar10", "load_data"},
	"cifar100":      {"tensorflow.keras.datasets.cifar100", "load_data"},
	"imdb":          {"tensorflow.keras.datasets.imdb", "load_data get_word_index"},
	"signal":        {"scipy.signal", "butter filtfilt lfilter sosfilt find_peaks spectrogram stft resample welch convolve convolve2d"},
	"string":        {"string", "punctuation digits ascii_letters ascii_lowercase ascii_uppercase printable whitespace"},
	"io":            {"io", "open"},
	"copy":          {"copy", "copy deepcopy"},
	"random":        {"random", "random seed shuffle choice choices sample randint randrange uniform gauss getrandbits"},
	"time":          {"time", "time sleep perf_counter monotonic strftime"},
}

// callables lists, by module, the functions and classes that are well known by their own name.
// Names that people often give to their own helpers, such as resize and normalize, are not among them.
var callables = map[string]string{
	"tensorflow":       "TensorSpec TensorShape",
	"tensorflow.data":  "Dataset TFRecordDataset TextLineDataset",
	"tensorflow.io":    "FixedLenFeature VarLenFeature",
	"tensorflow.keras": "Sequential Model Input",
	"tensorflow.keras.layers": `Layer Dense Flatten Dropout Activation Lambda Reshape Embedding LSTM GRU Bidirectional TimeDistributed
		Conv1D Conv2D Conv3D Conv2DTranspose SeparableConv2D MaxPooling1D MaxPooling2D MaxPool2D AveragePooling2D UpSampling2D
		GlobalAveragePooling1D GlobalAveragePooling2D GlobalMaxPooling1D GlobalMaxPooling2D ZeroPadding2D BatchNormalization
		LayerNormalization LeakyReLU ReLU Concatenate InputLayer TextVectorization StringLookup IntegerLookup CategoryEncoding
		Normalization Discretization Rescaling Resizing RandomFlip RandomRotation RandomZoom RandomTranslation RandomContrast
		RandomBrightness`,
	"tensorflow.keras.utils": `to_categorical pad_sequences image_dataset_from_directory text_dataset_from_directory
		audio_dataset_from_directory timeseries_dataset_from_array load_img img_to_array array_to_img`,
	"tensorflow.keras.optimizers":          "Adam SGD RMSprop",
	"tensorflow.keras.callbacks":           "EarlyStopping ModelCheckpoint ReduceLROnPlateau TensorBoard",
	"tensorflow.keras.preprocessing.image": "ImageDataGenerator",
	"scipy.signal":                         "find_peaks butter filtfilt lfilter sosfilt savgol_filter medfilt convolve2d resample_poly",
	"scipy.ndimage":                        "gaussian_filter gaussian_filter1d median_filter map_coordinates distance_transform_edt",
	"scipy.interpolate":                    "interp1d",
	"sklearn.model_selection":              "train_test_split KFold StratifiedKFold",
	"sklearn.preprocessing":                "LabelEncoder LabelBinarizer StandardScaler MinMaxScaler OneHotEncoder",
	"pathlib":                              "Path",
	"functools":                            "partial",
	"collections":                          "OrderedDict defaultdict namedtuple Counter",
	"dataclasses":                          "dataclass",
	"copy":                                 "deepcopy",
	"io":                                   "BytesIO StringIO",
	"os":                                   "listdir",
	"glob":                                 "glob",
	"tqdm":                                 "tqdm",
	"kaggle_datasets":                      "KaggleDatasets",
}

// constants are the names that stand for a value.
var constants = map[string]string{"AUTOTUNE": "tensorflow.data.AUTOTUNE", "AUTO": "tensorflow.data.AUTOTUNE"}

// moduleNamed returns the dotted name of the module that goes by a name, or "".
func moduleNamed(name string) string {
	for entry := range strings.FieldsSeq(modules) {
		usual, dotted, isRenamed := strings.Cut(entry, "=")
		switch {
		case usual != name:
		case isRenamed:
			return dotted
		default:
			return name
		}
	}
	return ""
}

// callableNamed returns the dotted name of a well-known function or class, or "".
func callableNamed(name string) string {
	for module, names := range callables {
		if isListed(names, name) {
			return module + "." + name
		}
	}
	return ""
}

func isListed(list, name string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == name {
			return true
		}
	}
	return false
}
