//! The `#[tool]` attribute. `gantry_runtime` re-exports and documents it.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Error, Expr, FnArg, Ident, ItemFn, LitStr, Pat, PatType, Result, Token, Type,
};

#[proc_macro_attribute]
pub fn tool(
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let options =
        syn::parse_macro_input!(options with Punctuated::<Ident, Token![,]>::parse_terminated);
    let function = syn::parse_macro_input!(item as ItemFn);
    expand(&Vec::from_iter(options), function).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(options: &[Ident], mut function: ItemFn) -> Result<TokenStream> {
    let name = function.sig.ident.clone();
    let description = documentation(&function.attrs, &name)?;
    let (access, flags) = options.split_first().ok_or_else(|| missing_access(&name))?;
    let is_write = access == "write" || access == "destructive";
    let access = match access.to_string().as_str() {
        "read" => quote!(Read),
        "write" => quote!(Write),
        "destructive" => quote!(Destructive),
        "control" => quote!(Control),
        _ => return Err(missing_access(access)),
    };

    let (mut parameters, mut arguments, mut on_game_thread) = (Vec::new(), Vec::new(), false);
    for input in &mut function.sig.inputs {
        let FnArg::Typed(input) = input else {
            return Err(Error::new_spanned(input, "a tool is a free function"));
        };
        if let Type::Reference(context) = &*input.ty {
            arguments.push(match quote!(#context).to_string().as_str() {
                "& Editor" => {
                    on_game_thread = true;
                    quote!(&*__editor)
                }
                "& Runtime" => quote!(__call.runtime()),
                "& Call" => quote!(&__call),
                _ => {
                    return Err(Error::new_spanned(context, "expected &Editor, &Runtime or &Call"));
                }
            });
        } else {
            let parameter = Parameter::take_from(input)?;
            let binding = &parameter.binding;
            arguments.push(quote!(#binding));
            parameters.push(parameter);
        }
    }

    let wait = function.sig.asyncness.map(|_| quote!(.await));
    let run = quote!(#name(#(#arguments),*) #wait);
    let body = if is_write {
        quote!(write(move |__editor, __call| #run))
    } else if on_game_thread {
        quote!(on_game_thread(move |__editor, __call| async move { #run }))
    } else {
        quote!(off_thread(move |__call| async move { #run }))
    };
    let declarations = parameters.iter().map(|parameter| &parameter.declaration);
    let extractions = parameters.iter().map(|parameter| &parameter.extraction);
    let visibility = &function.vis;
    Ok(quote! {
        #[allow(clippy::too_many_arguments)]
        #function

        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        #visibility enum #name {}

        impl #name {
            #visibility fn tool() -> ::gantry_runtime::Tool {
                ::gantry_runtime::Tool::new(
                    stringify!(#name),
                    #description,
                    ::gantry_runtime::Access::#access,
                    vec![#(#declarations),*],
                    |__arguments| {
                        #(#extractions)*
                        Ok(::gantry_runtime::Typed::#body)
                    },
                )
                #(.#flags())*
            }
        }
    })
}

fn missing_access(at: &Ident) -> Error {
    Error::new_spanned(at, "expected #[tool(read)], write, destructive or control")
}

/// A parameter that a client sends.
struct Parameter {
    binding: Ident,
    declaration: TokenStream,
    extraction: TokenStream,
}

impl Parameter {
    /// Takes the attributes off `input`, since Rust allows none of them there.
    fn take_from(input: &mut PatType) -> Result<Self> {
        let Pat::Ident(pattern) = &*input.pat else {
            return Err(Error::new_spanned(&input.pat, "a parameter needs a plain name"));
        };
        let attributes = std::mem::take(&mut input.attrs);
        let description = documentation(&attributes, &pattern.ident)?;
        let name = syn::ext::IdentExt::unraw(&pattern.ident).to_string();
        let ty = &input.ty;

        let mut declaration = quote!(::gantry_runtime::Parameter::new::<#ty>(#name, #description));
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("param")) {
            attribute.parse_nested_meta(|option| {
                let call = if option.path.is_ident("default") {
                    let value: Expr = option.value()?.parse()?;
                    quote!(.default(#value))
                } else if option.path.is_ident("invalid") {
                    let code: LitStr = option.value()?.parse()?;
                    quote!(.invalid(#code))
                } else if option.path.is_ident("may_be_empty") {
                    quote!(.may_be_empty())
                } else {
                    return Err(option.error("expected default, invalid or may_be_empty"));
                };
                declaration.extend(call);
                Ok(())
            })?;
        }
        // Its own name could shadow the tool's.
        let binding = format_ident!("__{name}_value");
        let extraction = quote!(let #binding: #ty = __arguments.take(#name)?;);
        Ok(Self { binding, declaration, extraction })
    }
}

/// A doc comment as paragraphs of unbroken text.
fn documentation(attributes: &[Attribute], of: &Ident) -> Result<String> {
    let mut text = String::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        let value = &attribute.meta.require_name_value()?.value;
        match syn::parse2::<LitStr>(quote!(#value))?.value().trim() {
            "" => text += "\n\n",
            line if text.is_empty() || text.ends_with('\n') => text += line,
            line => text = format!("{text} {line}"),
        }
    }
    if text.is_empty() {
        return Err(Error::new_spanned(of, "clients are shown the doc comment, so it is required"));
    }
    Ok(text)
}
